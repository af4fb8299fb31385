import './schema.css';
import { ChevronRight, Ellipsis } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { useInspect } from '../client/useInspect.ts';
import { showView } from '../state/layout.ts';
import { runCommand } from '../state/run.ts';
import { select, useSelection } from '../state/selection.ts';
import { KeyBadge } from '../ui/KeyBadge.tsx';
import { Menu } from '../ui/Menu.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { type Item, itemId, type Line, schemaItems, visibleLines } from './items.ts';

export function SchemaView(): ReactNode {
  const { data, error } = useInspect('catalog', {});
  const { data: hbase } = useInspect('hbaseTables', {});
  const items = useMemo(() => data && schemaItems(data, hbase ?? []), [data, hbase]);
  if (error) return <Failure title="The schema could not be read">{error.message}</Failure>;
  return items ? <Tree items={items} /> : <Loading />;
}

function Tree({ items }: { readonly items: readonly Item[] }): ReactNode {
  const selection = useSelection();
  const tableId = itemId({ keyspace: selection.keyspace, table: selection.table, hbase: selection.hbase });
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [focused, setFocused] = useState<string>();

  // Until the user says otherwise, their own keyspaces are open, and so is whatever holds the selection.
  const holdsSelection = (item: Item): boolean => item.id === tableId || !!item.children?.some(holdsSelection);
  const isOpen = (item: Item): boolean =>
    toggled.get(item.id) ?? ((item.kind === 'keyspace' && items.includes(item)) || holdsSelection(item));
  const lines = visibleLines(items, isOpen);
  const lineOf = (id: string | undefined): Line | undefined => lines.find(({ item }) => item.id === id);
  const current = lineOf(focused) ?? lineOf(tableId) ?? lines[0];

  const setOpen = (item: Item, open: boolean): void => setToggled(new Map(toggled).set(item.id, open));
  const pick = ({ item, open }: Line, onChevron: boolean): void => {
    // The first click on a table is meant to look at it, so only a second one, or its chevron, folds it.
    const folds =
      onChevron || !(item.selection?.table ?? item.selection?.hbase) || (item.id === tableId && toggled.has(item.id));
    if (open !== undefined) setOpen(item, !(open && folds));
    if (item.selection) select(item.selection);
    if (item.kind === 'index') showView('Clustering order');
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>, at: number): void => {
    const { item, open, parent } = lines[at];
    const siblings = event.currentTarget.parentElement?.children;
    const go = (to: number): void => (siblings?.[to] as HTMLElement | undefined)?.focus();
    const handlers: Record<string, () => void> = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      ArrowRight: () => (open === false ? setOpen(item, true) : open && go(at + 1)),
      ArrowLeft: () => (open ? setOpen(item, false) : go(lines.findIndex((line) => line.item === parent))),
      Home: () => go(0),
      End: () => go(lines.length - 1),
    };
    if (!Object.hasOwn(handlers, event.key)) return;
    event.preventDefault();
    handlers[event.key]();
  };

  const commands = Object.entries(current.item.commands ?? {});
  const language = current.item.selection?.hbase ? 'hbase' : 'cql';
  return (
    <Panel
      actions={
        <Menu
          variant="quiet"
          icon={Ellipsis}
          label={`Commands for ${current.item.name}`}
          disabled={commands.length === 0}
          items={commands.map(([label, command]) => ({ label, run: () => void runCommand(command, language) }))}
        />
      }
    >
      <div className="tree" role="tree" aria-label="Keyspaces">
        {lines.map((line, at) => {
          const { item, depth, open } = line;
          return (
            <button
              key={item.id}
              type="button"
              role="treeitem"
              data-kind={item.kind}
              aria-level={depth + 1}
              aria-expanded={open}
              aria-selected={item.id === tableId || item.id === itemId(selection)}
              tabIndex={line === current ? 0 : -1}
              title={item.detail ? `${item.name}: ${item.detail}` : item.name}
              style={{ paddingLeft: `${0.125 + depth * 0.5}rem` }}
              onFocus={() => setFocused(item.id)}
              onClick={({ target }) => pick(line, target instanceof SVGElement)}
              onKeyDown={(event) => onKeyDown(event, at)}
            >
              <ChevronRight aria-hidden />
              <span className="truncate">{item.name}</span>
              <KeyBadge kind={item.column?.kind} descending={item.column?.descending} />
              {item.kind === 'index' && <span className="key-badge">IDX</span>}
              <small className="truncate">{item.detail}</small>
            </button>
          );
        })}
      </div>
      {items.length === 1 && <Empty title="No keyspaces yet">Run CREATE KEYSPACE in the editor.</Empty>}
    </Panel>
  );
}
