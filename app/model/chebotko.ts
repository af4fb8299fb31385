/**
 * Lays out a Chebotko diagram. A query that comes after another is an arrow from that one's table, so the tables form
 * trees. Each tree grows to the right, and the trees fill the width row by row. No arrow ever crosses a table.
 */
import type { CatalogTable } from '../../engine/index.ts';

export const METRICS = {
  /** Of the monospaced font at its size in the drawing. */
  character: 7.2,
  padding: 10,
  head: 30,
  line: 20,
  mark: 26,
  pill: 38,
  /** Above a table that queries enter: their labels and arrows. */
  entrance: 58,
  gap: 32,
  link: 96,
  margin: 16,
} as const;
const MAX_CHARACTERS = 32;

export interface Arrow {
  readonly id: number;
  readonly label: string;
  readonly table: string | undefined;
  readonly after: number | undefined;
}

interface ColumnLine {
  readonly name: string;
  /** In the brackets of its kind: `[list]`, `{set}`, `<map>`, `*udt*`, `(tuple)`. */
  readonly text: string;
  readonly type: string;
  readonly marks: readonly { readonly text: string; readonly kind: string }[];
}

export interface Box<Query> {
  readonly table: CatalogTable;
  readonly title: string;
  readonly lines: readonly ColumnLine[];
  readonly width: number;
  readonly height: number;
  x: number;
  y: number;
  /** The queries that enter from above. */
  readonly entries: Query[];
  /** The query that enters from the table before. */
  link?: { readonly from: Box<Query>; readonly query: Query };
  readonly next: Box<Query>[];
}

export interface Diagram<Query> {
  readonly boxes: readonly Box<Query>[];
  readonly width: number;
  readonly height: number;
}

function shortened(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS - 1)}…` : text;
}

function lineOf(
  table: CatalogTable,
  column: CatalogTable['columns'][number],
  userTypes: readonly string[],
): ColumnLine {
  const { name, type, kind, descending } = column;
  const outer = type.replace(/^frozen<(.*)>$/, '$1').replace(/<.*/, '');
  const brackets = new Map(Object.entries({ list: '[]', set: '{}', map: '<>', tuple: '()' }));
  const [open = '', close = ''] = brackets.get(outer) ?? (userTypes.includes(outer.replaceAll('"', '')) ? '**' : '');
  const role = { partition_key: 'K', clustering: descending ? 'C↓' : 'C↑', static: 'S', regular: undefined }[kind];
  const marks = [
    ...(role ? [{ text: role, kind }] : []),
    ...(table.indexes.some((index) => index.column === name) ? [{ text: 'IDX', kind: 'index' }] : []),
    ...(type === 'counter' ? [{ text: '++', kind: 'counter' }] : []),
  ];
  return { name, text: open + shortened(name) + close, type: shortened(type), marks };
}

function boxOf<Query>(table: CatalogTable, userTypes: readonly string[]): Box<Query> {
  const { character, padding, head, line, mark } = METRICS;
  const lines = table.columns.map((column) => lineOf(table, column, userTypes));
  const title = shortened(table.name) + (table.viewOf ? ' (view)' : '');
  const widths = lines.map(
    ({ text, type, marks }) => (text.length + type.length + 3) * character + marks.length * mark,
  );
  const width = Math.ceil(Math.max(170, title.length * character, ...widths)) + 2 * padding;
  return { table, title, lines, width, height: head + lines.length * line + 8, x: 0, y: 0, entries: [], next: [] };
}

function leadsTo<Query>(box: Box<Query> | undefined, target: Box<Query>): boolean {
  return box !== undefined && (box === target || leadsTo(box.link?.from, target));
}

/** Places a tree with its top left corner at a point, and gives its size. */
function place<Query>(box: Box<Query>, x: number, y: number): { width: number; height: number } {
  const { entrance, pill, gap, link } = METRICS;
  const own = Math.max(box.width, box.entries.length * (pill + 6));
  box.x = x + (own - box.width) / 2;
  box.y = y + entrance;
  let [width, bottom] = [own, y];
  for (const next of box.next) {
    const size = place(next, x + own + link, bottom);
    width = Math.max(width, own + link + size.width);
    bottom += size.height + gap / 2;
  }
  return { width, height: Math.max(entrance + box.height, bottom - gap / 2 - y) };
}

export function layOutDiagram<Query extends Arrow>(
  tables: readonly CatalogTable[],
  userTypes: readonly string[],
  queries: readonly Query[],
  roomWidth: number,
): Diagram<Query> {
  const { gap, margin } = METRICS;
  const byName = new Map(tables.map((table) => [table.name, boxOf<Query>(table, userTypes)]));
  const boxFor = (query: Query | undefined): Box<Query> | undefined => byName.get(query?.table ?? '');
  for (const query of queries) {
    const [from, to] = [boxFor(queries.find(({ id }) => id === query.after)), boxFor(query)];
    if (!to) continue;
    if (!from || to.link || leadsTo(from, to)) to.entries.push(query);
    else {
      to.link = { from, query };
      from.next.push(to);
    }
  }
  const boxes = [...new Set([...queries.flatMap((query) => boxFor(query) ?? []), ...byName.values()])];
  let [x, y, bottom, right]: number[] = [margin, margin, margin, margin];
  for (const root of boxes.filter(({ link }) => !link)) {
    let size = place(root, x, y);
    if (x > margin && x + size.width + margin > roomWidth) {
      [x, y] = [margin, bottom + gap / 2];
      size = place(root, x, y);
    }
    right = Math.max(right, x + size.width);
    bottom = Math.max(bottom, y + size.height);
    x += size.width + gap;
  }
  return { boxes, width: right + margin, height: bottom + margin };
}
