import type { Column } from '../../schema/model.ts';
import { mapKey, type Value } from '../../values/index.ts';
import type { MapKey } from '../../values/keys.ts';
import { count } from '../words.ts';
import { columnList } from './job.ts';

/** Counts the rows of a file that have the key of an earlier one. An INSERT overwrites without a word, so nothing else would tell. */
export class Overwrites {
  count = 0;
  private readonly lines = new Map<MapKey, number>();
  private readonly makers: readonly ((value: Value) => MapKey)[];
  private first: readonly [earlier: number, later: number] | undefined = undefined;

  constructor(private readonly key: readonly Column[]) {
    this.makers = key.map(({ type }) => mapKey(type));
  }

  add(values: readonly Value[], line: number): void {
    const { makers, lines } = this;
    const key =
      makers.length === 1 ? makers[0](values[0]) : JSON.stringify(makers.map((make, i) => String(make(values[i]))));
    const earlier = lines.get(key);
    if (earlier === undefined) lines.set(key, line);
    else if (this.count++ === 0) this.first = [earlier, line];
  }

  describe(areCounters: boolean): string {
    const effect = areCounters ? 'added to' : 'overwrote';
    const [earlier, later] = this.first ?? [];
    const example = earlier === later ? '' : ` The first is line ${later}, with the key of line ${earlier}.`;
    return `${count(this.count, 'row')} ${effect} an earlier row of the file with the same key (${columnList(this.key)}).${example}`;
  }
}
