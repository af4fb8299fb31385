import type { Cluster } from '../cluster/cluster.ts';
import type { Touch, Trace, TraceStep } from '../cluster/trace.ts';
import type { HBaseStep } from '../hbase/trace.ts';
import { isKeyColumn, storedColumns } from '../schema/lookup.ts';
import { describeStep } from '../shells/describe-step.ts';
import type { Bound } from '../storage/rows/row.ts';
import { clipped } from './labels.ts';
import { type KeyRef, keyRef, type Selection, STATIC_ROW, selectionOf } from './selection.ts';

const MAX_SLICES = 200;
const MAX_WRITTEN_ROWS = 1000;

interface BoundRef {
  readonly prefix: KeyRef;
  readonly side: Bound['side'];
}

/** What a request did in one partition. The rows' view hands it back, to have those rows marked. */
export interface RowsTouched {
  readonly tableId: string;
  readonly partition: KeyRef;
  /** Those that a read asked for. A write has none. */
  readonly slices: readonly { readonly start: BoundRef; readonly end: BoundRef }[];
  readonly reversed: boolean;
  readonly first?: KeyRef;
  readonly last?: KeyRef;
  /** The rows that a write changed, which need not be neighbours. */
  readonly written: readonly KeyRef[];
}

export type RunStep = (TraceStep | HBaseStep) & {
  /** What the node did, in words that follow its name. */
  readonly text: string;
  /** It tells of something that a healthy cluster would not have needed. */
  readonly trouble: boolean;
  /** The partition that the request turns to with this step. */
  readonly selection?: Selection;
  /** The part of the ring that it turns to, as positions from 0 to 1. */
  readonly stretch?: { readonly from: number; readonly to: number };
};

/** A trace as plain data. */
export interface RunTrace extends Pick<Trace, 'omittedSteps' | 'partitions' | 'rowsRead' | 'tombstones'> {
  readonly steps: readonly RunStep[];
  readonly nodes: readonly string[];
  readonly touched: readonly RowsTouched[];
  /** What running the statement selects. */
  readonly selection?: Selection;
}

export function inspectTrace(cluster: Cluster, trace: Trace): RunTrace {
  const { command, omittedSteps, partitions, rowsRead, tombstones, touched } = trace;
  const wrote = trace.steps.some(({ kind }) => kind === 'apply');
  const { partitioner } = cluster.ring;
  const position = (token: string): number =>
    token === String(partitioner.minimum) ? 0 : partitioner.position(partitioner.parse(token));
  const steps = trace.steps.map((step): RunStep => {
    const touch =
      step.kind === 'locate'
        ? touched.find(({ token, table }) => String(token) === step.token && step.table === table.name)
        : undefined;
    return {
      ...step,
      text: clipped(describeStep(step)),
      trouble: isTrouble(step),
      selection: touch && selectTouch(touch),
      stretch: step.kind === 'range' ? { from: position(step.start), to: position(step.end) } : undefined,
    };
  });
  const shown = touched.find(({ first }) => first) ?? touched[0];
  return {
    steps,
    omittedSteps,
    partitions,
    rowsRead,
    tombstones,
    nodes: [...trace.nodes],
    touched: touched.map(({ table, key, first, last, written = [] }) => {
      const ref = ({ prefix, side }: Bound): BoundRef => ({ prefix: keyRef(table.clustering, prefix), side });
      const read = !wrote && command?.table.id === table.id ? command : undefined;
      return {
        tableId: table.id,
        partition: keyRef(table.partitionKey, key),
        slices: read?.slices.slice(0, MAX_SLICES).map(({ start, end }) => ({ start: ref(start), end: ref(end) })) ?? [],
        reversed: read?.reversed ?? false,
        first: first && keyRef(table.clustering, first),
        last: last && keyRef(table.clustering, last),
        written: written.slice(0, MAX_WRITTEN_ROWS).map((clustering) => keyRef(table.clustering, clustering)),
      };
    }),
    selection: shown ? selectTouch(shown) : command && { keyspace: command.table.keyspace, table: command.table.name },
  };
}

/** HBase has no partitions or replicas, so its trace is only steps. Each selects its region, or the `cell` that was touched. */
export function inspectHBaseSteps(steps: readonly HBaseStep[], cell?: Selection['hbase']): RunTrace {
  const counts = { omittedSteps: 0, partitions: 0, rowsRead: 0, tombstones: 0 };
  const shown = steps.map((step) => ({
    ...step,
    trouble: false,
    selection: {
      hbase: cell?.table === step.table && cell.row === step.row ? cell : { table: step.table, row: step.row },
    },
  }));
  return { ...counts, steps: shown, nodes: [], touched: [] };
}

function selectTouch({ table, key, first, slots }: Touch): Selection {
  const column = storedColumns(table).find(
    (each) => !isKeyColumn(each) && slots.includes(each.slot) && (each.kind === 'regular' || !first),
  );
  const selection = { ...selectionOf(table, key, first), index: undefined };
  return column
    ? { ...selection, row: column.kind === 'static' ? STATIC_ROW : selection.row, column: column.name }
    : selection;
}

function isTrouble(step: TraceStep): boolean {
  if (step.kind === 'need') return step.down.length > 0;
  if (step.kind === 'compare') return !step.agree;
  if (step.kind === 'send') return step.message === 'repair';
  return step.kind === 'silence' || step.kind === 'hint' || step.kind === 'finish-proposal';
}
