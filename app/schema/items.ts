import type { CatalogKeyspace, CatalogTable, HTableSummary, Selection } from '../../engine/index.ts';

export interface Item {
  readonly id: string;
  readonly kind: 'group' | 'keyspace' | 'table' | 'view' | 'column' | 'index' | 'type' | 'field';
  readonly name: string;
  readonly detail?: string;
  readonly column?: CatalogTable['columns'][number];
  /** What picking it selects. */
  readonly selection?: Selection;
  /** Commands that act on it, by what they do. */
  readonly commands?: Readonly<Record<string, string>>;
  readonly children?: readonly Item[];
}

/** The id of the item that stands for a selection. */
export function itemId({ keyspace, table, index, column, hbase }: Selection): string {
  if (hbase) return JSON.stringify(['hbase', hbase.table]);
  return JSON.stringify([keyspace, table, index, index ? undefined : column]);
}

function selectable(selection: Selection): Pick<Item, 'id' | 'selection'> {
  return { id: itemId(selection), selection: { index: undefined, ...selection } };
}

function tableItem(keyspace: string, { name: table, cql, viewOf, columns, indexes }: CatalogTable): Item {
  const commands = {
    'Show rows': `SELECT * FROM ${cql} LIMIT 100;`,
    'Describe the table': `DESCRIBE ${viewOf ? 'MATERIALIZED VIEW' : 'TABLE'} ${cql};`,
  };
  return {
    ...selectable({ keyspace, table }),
    kind: viewOf ? 'view' : 'table',
    name: table,
    detail: viewOf && `view of ${viewOf}`,
    commands,
    children: [
      ...columns.map(
        (column): Item => ({
          ...selectable({ keyspace, table, column: column.name }),
          kind: 'column',
          name: column.name,
          detail: column.type,
          column,
          commands,
        }),
      ),
      ...indexes.map(
        (index): Item => ({
          ...selectable({ keyspace, table, index: index.name }),
          kind: 'index',
          name: index.name,
          detail: `on ${index.column}`,
          commands: { 'Describe the index': `DESCRIBE INDEX ${index.cql};` },
        }),
      ),
    ],
  };
}

function keyspaceItem({ name: keyspace, cql, replication, tables, types }: CatalogKeyspace): Item {
  return {
    ...selectable({ keyspace }),
    kind: 'keyspace',
    name: keyspace,
    detail: replication,
    commands: { 'Use the keyspace': `USE ${cql};`, 'Describe the keyspace': `DESCRIBE KEYSPACE ${cql};` },
    children: [
      ...tables.map((table) => tableItem(keyspace, table)),
      ...types.map(
        (type): Item => ({
          id: `type ${type.cql}`,
          kind: 'type',
          name: type.name,
          detail: 'type',
          commands: { 'Describe the type': `DESCRIBE TYPE ${type.cql};` },
          children: type.fields.map(({ name, type: detail }) => ({
            id: `field ${type.cql} ${name}`,
            kind: 'field',
            name,
            detail,
          })),
        }),
      ),
    ],
  };
}

function hbaseItem({ name: table, label, spelt, enabled, families }: HTableSummary): Item {
  const selection = { hbase: { table } };
  const commands = { 'Show rows': `scan ${spelt}, {LIMIT => 100}`, 'Describe the table': `describe ${spelt}` };
  return {
    ...selectable(selection),
    kind: 'table',
    name: label,
    detail: enabled ? undefined : 'disabled',
    commands,
    children: families.map(({ name, label: family, options }) => ({
      id: JSON.stringify(['family', table, name]),
      kind: 'column',
      name: family,
      detail: options[0].toLowerCase(),
      selection,
      commands,
    })),
  };
}

/** The user's keyspaces, the HBase tables, and then Cassandra's own keyspaces under one heading. */
export function schemaItems(keyspaces: readonly CatalogKeyspace[], hbase: readonly HTableSummary[]): Item[] {
  const system = keyspaces.filter((keyspace) => keyspace.system).map(keyspaceItem);
  return [
    ...keyspaces.filter((keyspace) => !keyspace.system).map(keyspaceItem),
    ...(hbase.length > 0
      ? [{ id: 'hbase', kind: 'keyspace', name: 'HBase', children: hbase.map(hbaseItem) } as const]
      : []),
    { id: 'system', kind: 'group', name: 'System keyspaces', children: system },
  ];
}

export interface Line {
  readonly item: Item;
  readonly depth: number;
  readonly parent?: Item;
  /** Absent if there is nothing inside. */
  readonly open?: boolean;
}

/** The items in sight, top to bottom. */
export function visibleLines(
  items: readonly Item[],
  isOpen: (item: Item) => boolean,
  depth = 0,
  parent?: Item,
): Line[] {
  return items.flatMap((item) => {
    const open = item.children?.length ? isOpen(item) : undefined;
    return [{ item, depth, parent, open }, ...(open ? visibleLines(item.children ?? [], isOpen, depth + 1, item) : [])];
  });
}
