import type { Column, Replication } from '../schema/model.ts';
import { displayValue } from '../shells/index.ts';
import type { Bound, Cell, ElementCell, Slice } from '../storage/rows/row.ts';
import { elementType, literalOf, pathType } from '../values/index.ts';
import type { CqlType, Value } from '../values/type.ts';
import { keyRef } from './selection.ts';

/** A view has no room for more, and a value can be megabytes long. */
const MAX_LABEL_LENGTH = 200;

/** Text for a view. Marks that change the direction of writing are spelt out, since they would reverse the words after it. */
export function clipped(text: string): string {
  const start = text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH)}…` : text;
  return start.replace(/\p{Bidi_Control}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A value as cqlsh prints it. Times lose a tail of zeros, which would push the rest of a row out of sight. */
export function valueLabel(type: CqlType, value: Value): string {
  const text = displayValue(type, value);
  if (text === '') return "''";
  return clipped(type.kind === 'timestamp' ? text.replace(/(?:\.000)?000\+0000$/, '') : text);
}

/** A key, or a prefix of one, with text in quotes: `'pune'` or `('pune', 2026)`. */
export function keyLabel(columns: readonly Column[], values: readonly Value[]): string {
  const parts = values.map((value, i) => {
    const { type } = columns[i];
    return type.kind === 'text' || type.kind === 'ascii' ? clipped(literalOf(type, value)) : valueLabel(type, value);
  });
  return parts.length === 1 ? parts[0] : `(${parts.join(', ')})`;
}

/** A run of rows as the conditions that select it, such as `day = 1 and hour > 6`, if a WHERE clause could. */
export function sliceLabel(columns: readonly Column[], { start, end }: Slice): string {
  const part = ({ prefix }: Bound, i: number): string => keyLabel([columns[i]], [prefix[i]]);
  let shared = 0;
  const isShared = (i: number): boolean =>
    i < Math.min(start.prefix.length, end.prefix.length) &&
    keyRef([columns[i]], [start.prefix[i]]) === keyRef([columns[i]], [end.prefix[i]]);
  while (isShared(shared)) shared++;
  const [open, close] = [start.side < 0, end.side > 0];
  const fits = ({ prefix }: Bound, inclusive: boolean): boolean =>
    prefix.length === shared + 1 || (prefix.length === shared && inclusive);
  if (!fits(start, open) || !fits(end, close)) {
    const label = ({ prefix }: Bound): string => (prefix.length === 0 ? 'the edge' : keyLabel(columns, prefix));
    return `from ${open ? '' : 'just below '}${label(start)} down to ${close ? '' : 'just above '}${label(end)}`;
  }
  const limit = (bound: Bound, isStart: boolean, inclusive: boolean): string[] => {
    if (bound.prefix.length === shared) return [];
    const { name, descending } = columns[shared];
    return [`${name} ${isStart === descending ? '<' : '>'}${inclusive ? '=' : ''} ${part(bound, shared)}`];
  };
  const equalities = columns.slice(0, shared).map(({ name }, i) => `${name} = ${part(start, i)}`);
  return [...equalities, ...limit(start, true, open), ...limit(end, false, close)].join(' and ') || 'every row';
}

export function replicationLabel(replication: Replication): string {
  if (replication.strategy === 'LocalStrategy') return replication.strategy;
  if (replication.strategy !== 'NetworkTopologyStrategy') return `${replication.strategy} needs ${replication.factor}`;
  return [...replication.factors].map(([dc, factor]) => `${dc} needs ${factor}`).join(', ') || 'no replicas wanted';
}

/** What names one cell of an unfrozen column: a set's element, a map's key, a list's timeuuid or a field. */
export function pathLabel(type: CqlType, path: Value): string {
  return type.kind === 'udt' ? type.fields[path as number].name : clipped(literalOf(pathType(type), path));
}

/** What a cell holds, or null for a tombstone. A set's cells hold nothing, since the element is the cell's name. */
export function cellLabel(type: CqlType, cell: Cell | ElementCell): string | null {
  if (cell.value === null) return null;
  if (!('path' in cell)) return valueLabel(type, cell.value);
  return type.kind === 'set' ? '' : clipped(literalOf(elementType(type, cell.path), cell.value));
}
