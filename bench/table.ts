import { checksum, type Dataset, type Field, type Row } from './datasets.ts';
import type { Engine, Rows } from './engines/engine.ts';

const ROWS_A_BULK_INSERT = 2000;

function literal(value: Field): string {
  return typeof value === 'string' ? `'${value}'` : String(value);
}

/** A statement with its markers filled in, as flat text. */
export function inlined(text: string, values: readonly Field[]): string {
  return text
    .split('?')
    .flatMap((part, i) => (i < values.length ? [part, literal(values[i])] : [part]))
    .join('');
}

/** Runs an operation for each input, waiting only for an engine that needs it. Returns the checksum of all that was read. */
export async function each<Input>(
  inputs: readonly Input[],
  operation: (input: Input) => Rows | Promise<Rows>,
): Promise<number> {
  let sum = 0;
  for (let i = 0; i < inputs.length; i++) {
    const rows = operation(inputs[i]);
    sum += checksum(rows instanceof Promise ? await rows : rows);
  }
  return sum;
}

/** The table `t` of one engine. */
export class Table {
  readonly columns: string;
  /** An insert that overwrites, as CQL's does. */
  readonly upsert: string;
  readonly insert: string;
  private exists = false;

  constructor(
    readonly engine: Engine,
    readonly dataset: Dataset,
  ) {
    const [key, order, ...others] = dataset.names;
    this.columns = dataset.names.join(', ');
    this.insert = `INSERT INTO t (${this.columns}) VALUES (?, ?, ?, ?, ?)`;
    const onConflict = ` ON CONFLICT (${key}, ${order}) DO UPDATE SET ${others.map((name) => `${name} = excluded.${name}`).join(', ')}`;
    this.upsert = this.insert + (this.isSql ? onConflict : '');
  }

  get isSql(): boolean {
    return this.engine.language === 'sql';
  }

  async create(): Promise<void> {
    const { names, cqlTypes, sqlTypes } = this.dataset;
    const columns = names.map((name, i) => `${name} ${(this.isSql ? sqlTypes : cqlTypes)[i]}`).join(', ');
    if (this.exists) await this.engine.run('DROP TABLE t');
    this.exists = true;
    await this.engine.run(
      `CREATE TABLE t (${columns}, PRIMARY KEY (${names[0]}, ${names[1]}))${this.isSql ? ' WITHOUT ROWID' : ''}`,
    );
  }

  /** Each engine gets one commit for all its work. */
  async together<T>(work: () => Promise<T>): Promise<T> {
    if (this.isSql) await this.engine.run('BEGIN');
    const result = await work();
    await (this.isSql ? this.engine.run('COMMIT') : this.engine.save());
    return result;
  }

  /** Fills the table by the engine's quickest way. */
  async load(rows: readonly Row[]): Promise<void> {
    if (this.engine.effort === 1) {
      await this.together(() => each(rows, this.engine.prepare(this.insert)));
      return;
    }
    const chunks = Array.from({ length: Math.ceil(rows.length / ROWS_A_BULK_INSERT) }, (_, i) =>
      rows.slice(i * ROWS_A_BULK_INSERT, (i + 1) * ROWS_A_BULK_INSERT),
    );
    const bulk = (chunk: readonly Row[]): string =>
      `INSERT INTO t VALUES ${chunk.map((row) => `(${row.map(literal).join()})`).join()}`;
    await this.together(() => each(chunks, (chunk) => this.engine.run(bulk(chunk))));
    await this.engine.run('ANALYZE t');
  }

  async contents(): Promise<number> {
    return checksum(await this.engine.run(`SELECT ${this.columns} FROM t`));
  }
}
