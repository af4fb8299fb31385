import type { Table } from '../schema/model.ts';

/** Keeps the latest answer about each table, for as long as the table exists and `inputs` stay the same. */
export class Latest<Answer> {
  private readonly known = new WeakMap<Table, { readonly inputs: readonly unknown[]; readonly answer: Answer }>();

  get(table: Table, inputs: readonly unknown[], compute: () => Answer): Answer {
    const old = this.known.get(table);
    if (old?.inputs.every((input, at) => input === inputs[at])) return old.answer;
    const answer = compute();
    this.known.set(table, { inputs, answer });
    return answer;
  }
}
