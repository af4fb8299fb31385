import './chebotko.css';
import { FileDown } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { client } from '../client/client.ts';
import { orToast } from '../state/run.ts';
import { select } from '../state/selection.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { Menu } from '../ui/Menu.tsx';
import { Panel } from '../ui/Panel.tsx';
import { useSize } from '../ui/size.ts';
import { Empty } from '../ui/states.tsx';
import { type Arrow, type Box, layOutDiagram, METRICS } from './chebotko.ts';
import { type JudgedQuery, useWorkbench, type Workbench } from './workbench.ts';

type Query = JudgedQuery & Arrow;

const { character, padding, head, line, mark, pill, entrance, link } = METRICS;
const REM_PIXELS = 16;
const SMALLEST_ZOOM = 0.7;

interface QueryArrowProps {
  readonly query: Query;
  readonly path: string;
  /** The arrow's tip, and which way it points, in degrees from the right. */
  readonly tip: readonly [number, number, number];
  readonly at: readonly [number, number];
}

function QueryArrow({ query: { label, title, judgement }, path, tip, at: [x, y] }: QueryArrowProps): ReactNode {
  const fails = judgement?.kind === 'refused' || judgement?.kind === 'scan';
  return (
    <g className={fails ? 'chebotko-query fails' : 'chebotko-query'}>
      <title>{`${label} ${title}${fails ? ', which this table does not serve' : ''}`}</title>
      <path d={path} />
      <polygon points="0,0 -9,-4.5 -9,4.5" transform={`translate(${tip[0]} ${tip[1]}) rotate(${tip[2]})`} />
      <rect x={x - pill / 2} y={y - 10} width={pill} height={20} rx={10} />
      <text x={x} y={y}>
        {label}
      </text>
    </g>
  );
}

function Arrows({ box }: { readonly box: Box<Query> }): ReactNode {
  const { x, y, width, entries } = box;
  const level = y + head / 2;
  const from = box.link?.from;
  return (
    <>
      {entries.map((query, at) => {
        const middle = x + width / 2 + (at - (entries.length - 1) / 2) * (pill + 6);
        const [top, end] = [y - entrance + 10, Math.min(x + width - padding, Math.max(x + padding, middle))];
        const path = `M${middle},${top}V${top + 16}L${end},${y - 14}V${y - 4}`;
        return <QueryArrow key={query.id} query={query} path={path} tip={[end, y - 1, 90]} at={[middle, top]} />;
      })}
      {from && box.link && (
        <QueryArrow
          query={box.link.query}
          path={`M${from.x + from.width},${from.y + head / 2}h14V${level}H${x - 4}`}
          tip={[x - 1, level, 0]}
          at={[x - link / 2 + 2, level]}
        />
      )}
    </>
  );
}

interface TableBoxProps {
  readonly box: Box<Query>;
  readonly selected: boolean;
  readonly onSelect: () => void;
}

function TableBox({ box: { x, y, width, height, title, lines }, selected, onSelect }: TableBoxProps): ReactNode {
  const columns = lines.map(({ text, marks }) => [text, ...marks.map((each) => each.text)].join(' ')).join(', ');
  return (
    // biome-ignore lint/a11y/useSemanticElements: a drawing has no <button>
    <g
      className="chebotko-table"
      transform={`translate(${x} ${y})`}
      role="button"
      tabIndex={0}
      aria-label={`${title}: ${columns}`}
      aria-pressed={selected}
      onClick={onSelect}
      onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && onSelect()}
    >
      <rect width={width} height={height} rx={8} />
      <text className="title" x={padding} y={head / 2 + 1}>
        {title}
      </text>
      <path d={`M1,${head}H${width - 1}`} />
      {lines.map(({ name, text, type, marks }, row) => (
        <g key={name} transform={`translate(${padding} ${head + 4 + (row + 0.5) * line})`}>
          <text>{text}</text>
          {marks.map((each, at) => {
            const size = 8 + 6 * each.text.length;
            return (
              <g
                key={each.kind}
                className={`mark ${each.kind}`}
                transform={`translate(${text.length * character + 6 + at * mark})`}
              >
                <rect y={-7.5} width={size} height={15} rx={4} />
                <text x={size / 2}>{each.text}</text>
              </g>
            );
          })}
          <text className="type" x={width - 2 * padding}>
            {type}
          </text>
        </g>
      ))}
    </g>
  );
}

/** The schema, with the queries after it as comments, so that the file runs as it is. */
async function exportCql({ design, queries }: Workbench): Promise<void> {
  const { name } = design.keyspace;
  const schema = await orToast(client.advise('schemaScript', { keyspace: name }));
  if (schema === undefined) return;
  const comments = queries.map(({ label, title, cql }) => `${label} ${title}\n${cql}`.replace(/^/gm, '-- '));
  download(`${name}.cql`, new Blob([`${[schema, ...comments].join('\n\n')}\n`]));
}

function Chebotko({ bench }: { readonly bench: Workbench }): ReactNode {
  const { keyspaces, design, queries, table } = bench;
  const { name, tables, types } = design.keyspace;
  const drawing = useRef<SVGSVGElement>(null);
  const [room, size] = useSize();
  const scale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / REM_PIXELS;
  const arrows = queries.map((query) => ({ ...query, table: query.judgement?.table, after: query.after }));
  const { boxes, width, height } = layOutDiagram(
    tables,
    types.map((type) => type.name),
    arrows,
    size.width / scale,
  );
  // A drawing that is a little too wide shrinks to fit. One that would then be hard to read scrolls.
  const zoom = scale * Math.min(1, Math.max(SMALLEST_ZOOM, size.width / scale / width));
  return (
    <Panel
      picture={tables.length > 0 ? drawing : undefined}
      subtitle={keyspaces.length === 1 && <code>{name}</code>}
      actions={
        <>
          {keyspaces.length > 1 && (
            <Menu
              aria-label={`Keyspace: ${name}`}
              items={keyspaces.map((each) => ({
                label: each.name,
                checked: each.name === name,
                run: () => select({ keyspace: each.name }),
              }))}
            >
              {name}
            </Menu>
          )}
          <Button variant="quiet" icon={FileDown} onClick={() => void exportCql(bench)}>
            Export CQL
          </Button>
        </>
      }
    >
      <div className="chebotko" ref={room}>
        {tables.length === 0 ? (
          <Empty title="No table yet">
            Each table will be drawn here, with an arrow for each query that it answers.
          </Empty>
        ) : (
          // biome-ignore lint/a11y/useSemanticElements: a drawing has no <fieldset>
          <svg
            ref={drawing}
            role="group"
            aria-label={`Chebotko diagram of ${name}`}
            viewBox={`0 0 ${width} ${height}`}
            width={Math.floor(width * zoom)}
            height={Math.floor(height * zoom)}
          >
            {boxes.map((box) => (
              <Arrows key={box.table.name} box={box} />
            ))}
            {boxes.map((box) => (
              <TableBox
                key={box.table.name}
                box={box}
                selected={box.table === table}
                onSelect={() => select({ keyspace: name, table: box.table.name })}
              />
            ))}
          </svg>
        )}
      </div>
    </Panel>
  );
}

export function DiagramView(): ReactNode {
  const bench = useWorkbench();
  return bench ? <Chebotko bench={bench} /> : <Empty title="Nothing to draw yet" />;
}
