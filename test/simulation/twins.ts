/**
 * Two databases take the same random writes. The plain one has a single node that keeps everything in its memtable. The
 * other has three replicas that miss writes, and is flushed, compacted, cached, indexed, paged, undone and reopened. None of that
 * may change what a read at ALL answers.
 */
import { isDeepStrictEqual } from 'node:util';
import type { CqlSession, ExecuteOptions } from '../../engine/cql/session.ts';
import type { RowsResult } from '../../engine/cql/statement.ts';
import { Database } from '../../engine/database.ts';
import { MemoryStore } from '../../engine/persist/store.ts';
import { seededRandom } from '../../engine/random.ts';
import { runMachineCommand } from '../../engine/shells/machine/index.ts';
import { runNodetool } from '../../engine/shells/nodetool/index.ts';
import { literalOf } from '../../engine/values/index.ts';

const STEPS = 150;
const NODES = ['A', 'B', 'C'];
const INDEXED = ['v', 's', 'b', 'tags', 'KEYS(m)', 'VALUES(m)', 'l', 'f'];

class Twins {
  readonly script: string[] = [];
  /** How many reads found a row. */
  answered = 0;
  private readonly random: () => number;
  private readonly store = new MemoryStore();
  private nowMillis = Date.UTC(2025, 0, 1);
  private readonly options = { seed: 1, now: () => this.nowMillis };
  private readonly plain = Database.inMemory(this.options).session();
  private db!: Database;
  private tested!: CqlSession;
  private step = 0;
  private hasExtra = true;
  private readonly fields = ['x'];

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  async run(): Promise<void> {
    await this.open();
    this.setUp();
    for (; this.step < STEPS; this.step++) {
      const chance = this.random();
      if (chance < 0.01) this.write(this.load());
      else if (chance < 0.45) this.write([this.modification()]);
      else if (chance < 0.83) this.read();
      else if (chance < 0.88) this.maintain();
      else if (chance < 0.92) this.alter();
      else await this.rearrange();
    }
  }

  private below(bound: number): number {
    return Math.floor(this.random() * bound);
  }

  private pick<T>(...choices: T[]): T {
    return choices[this.below(choices.length)];
  }

  private async open(): Promise<void> {
    this.db = await Database.open(this.store, this.options);
    this.tested = this.db.session();
  }

  /** Does something that must leave each replica's own answer as it was. */
  private async rearrange(): Promise<void> {
    const before = this.copies();
    const change = this.pick('flush', 'flush', 'flush', 'compact', 'reopen', 'undo');
    this.script.push(`-- ${change}`);
    if (change === 'reopen') {
      await this.db.commit();
      await this.open();
    } else if (change === 'undo') {
      this.db.step('', () => this.tested.execute(this.modification()));
      this.db.undo();
    } else this.onTested(`nodetool ${this.pick('', `-h ${this.pick(...NODES)} `)}${change}`);
    assertSame(this.copies(), before);
  }

  private copies(): string[] {
    const lines = NODES.flatMap((name) => {
      this.tested.coordinator = name;
      return [name, ...answer(this.tested, 'SELECT * FROM ks.t', { consistency: 'ONE' })];
    });
    this.tested.coordinator = undefined;
    return lines;
  }

  private onTested(line: string): void {
    const command = line.startsWith(':') ? runMachineCommand : line.startsWith('nodetool') && runNodetool;
    this.script.push(command ? line : `${line};`);
    if (command) command(this.tested, line);
    else this.tested.execute(line);
  }

  private onBoth(statement: string): void {
    this.onTested(statement);
    this.plain.execute(statement);
  }

  private setUp(): void {
    const keyspace = (factor: number): string =>
      `CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': ${factor}}`;
    this.onTested(
      `:cluster ${JSON.stringify({ nodes: NODES.map((name) => ({ name, dc: 'dc', rack: name, tokens: 1 })) })}`,
    );
    this.onTested(`:set memtable_bytes ${this.pick(300, 100_000, 100_000)}`);
    this.onTested(keyspace(3));
    this.plain.execute(keyspace(1));
    this.onBoth('CREATE TYPE ks.pair (x int)');
    this.onBoth(
      `CREATE TABLE ks.t (k int, a int, b int, v int, extra int, ${this.pick('s int STATIC', 's int')}, tags set<int>, m map<int, int>, l list<int>, u pair, f frozen<list<int>>, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a ${this.pick('ASC', 'DESC')}, b ${this.pick('ASC', 'DESC')})`,
    );
    this.onTested(
      `ALTER TABLE ks.t WITH caching = {'rows_per_partition': '${this.pick('NONE', '1', '2', 'ALL')}'} AND read_repair = '${this.pick('BLOCKING', 'NONE')}'`,
    );
  }

  /** Mostly later than the last write, and sometimes earlier or the same. */
  private timestamp(): number {
    return 100 + this.step - this.pick(0, 0, 0, 1, 2, 30);
  }

  private assignment(): [column: string, value: string] {
    const n = (): number => this.below(3);
    const [column, value] = this.pick(
      ['v', `${n()}`],
      ['v', `${n()}`],
      ['s', `${n()}`],
      [this.hasExtra ? 'extra' : 'v', `${n()}`],
      ['tags', `{${n()}, ${n()}}`],
      ['m', `{${n()}: ${n()}}`],
      ['u', `{${this.pick(...this.fields)}: ${n()}}`],
      ['f', `[${n()}]`],
    );
    return [column, this.below(6) === 0 ? 'null' : value];
  }

  private modification(): string {
    const n = (): number => this.below(3);
    const [k, a, b] = [n(), n(), this.below(2)];
    const at = `USING TIMESTAMP ${this.timestamp()}`;
    const using = `${at} AND TTL ${this.pick(0, 0, 0, 0, 15, 45)}`;
    const row = `WHERE k = ${k} AND a = ${a} AND b = ${b}`;
    const cells = new Map([['v', `${n()}`], ...Array.from({ length: n() }, () => this.assignment())]);
    const insert = `INSERT INTO ks.t (k, a, b, ${[...cells.keys()]}) VALUES (${k}, ${a}, ${b}, ${[...cells.values()]}) ${using}`;
    const [column, value] = this.assignment();
    const change = this.pick(
      `tags = tags + {${n()}}`,
      `tags = tags - {${n()}}`,
      `m[${n()}] = ${n()}`,
      `u.x = ${n()}`,
      `l = l + [${n()}]`,
    );
    const reach = this.pick('', ` AND a = ${a}`, ` AND a > ${a}`, ` AND a <= ${a}`, ` AND a = ${a} AND b >= ${b}`);
    return this.pick(
      insert,
      insert,
      insert,
      `UPDATE ks.t ${using} SET ${column} = ${value}${column === 's' ? ', v = 0' : ''} ${row}`,
      `UPDATE ks.t ${using} SET ${change} ${row}`,
      `DELETE ${this.pick('', 'v', 'tags', 'l', `m[${n()}]`)} FROM ks.t ${at} ${row}`,
      `DELETE FROM ks.t USING TIMESTAMP ${this.timestamp() - this.pick(0, 20, 40)} WHERE k = ${k}${reach}`,
    );
  }

  /** Enough rows, in order, to be copied and sought as a run. */
  private load(): string[] {
    const [k, timestamp] = [this.below(3), this.timestamp()];
    return Array.from(
      { length: 24 },
      (_, i) =>
        `INSERT INTO ks.t (k, a, b, v) VALUES (${k}, ${i >> 1}, ${i & 1}, ${i % 3}) USING TIMESTAMP ${timestamp}`,
    );
  }

  /** A paused node misses the write, and keeps its memtable and caches. */
  private write(statements: readonly string[]): void {
    const missing = this.pick([], [], [this.pick(...NODES)], NODES.toSpliced(this.below(3), 1));
    for (const node of missing) this.onTested(`:pause ${node}`);
    this.nowMillis += 1;
    for (const statement of statements) this.onBoth(statement);
    for (const node of missing) this.onTested(`:start ${node}`);
  }

  private maintain(): void {
    const where = this.pick('', `-h ${this.pick(...NODES)} `);
    const tool = this.pick('repair', 'disablehandoff', 'disablehandoff', 'wait');
    if (tool !== 'wait') this.onTested(`nodetool ${where}${tool}`);
    else {
      this.script.push(':skip 20s');
      this.nowMillis += 20_000;
    }
  }

  private alter(): void {
    const kind = this.pick('column', 'type', 'index', 'index');
    if (kind === 'index') {
      const using = this.pick('', " USING 'sai'");
      const target = this.pick(...INDEXED);
      const name = target.replace(/\W/g, '');
      this.onTested(`CREATE INDEX IF NOT EXISTS by_${name} ON ks.t (${target === 'f' ? 'FULL(f)' : target})${using}`);
    } else if (kind === 'type') {
      this.fields.push(`x${this.step}`);
      this.onBoth(`ALTER TYPE ks.pair ADD x${this.step} int`);
    } else {
      this.onBoth(
        `ALTER TABLE ks.t ${this.hasExtra ? `DROP extra USING TIMESTAMP ${100 + this.step}` : 'ADD extra int'}`,
      );
      this.hasExtra = !this.hasExtra;
    }
  }

  private query(): string {
    const n = (): number => this.below(3);
    const key = `k = ${n()}`;
    const filter = this.pick(
      `v = ${n()}`,
      `v > ${n()}`,
      `s = ${n()}`,
      `b = ${n()}`,
      `tags CONTAINS ${n()}`,
      `m CONTAINS KEY ${n()}`,
      `m CONTAINS ${n()}`,
      `l CONTAINS ${n()}`,
      `f = [${n()}]`,
    );
    const where = this.pick(
      '',
      `WHERE ${key}`,
      `WHERE ${key}`,
      `WHERE ${key} ORDER BY a ${this.pick('ASC', 'DESC')}`,
      'WHERE k IN (0, 1, 2)',
      `WHERE ${key} AND a ${this.pick('=', '<', '>=')} ${n()}`,
      `WHERE ${key} AND a IN (0, 2)`,
      `WHERE ${key} AND a = ${n()} AND b = ${this.below(2)}`,
      `WHERE ${key} AND a = ${n()} AND b = ${this.below(2)}`,
      `WHERE ${filter}`,
      `WHERE ${key} AND ${filter}`,
      `WHERE ${filter} AND a = ${n()}`,
      `WHERE v = ${n()} AND s = ${n()}`,
    );
    const columns = this.pick('*', '*', 'k, a, b', 'a, v, writetime(v), ttl(v)', 'count(*)');
    const limit = this.pick('', '', `LIMIT ${1 + n()}`, 'PER PARTITION LIMIT 1');
    return `SELECT ${columns} FROM ks.t ${where} ${columns === 'count(*)' ? '' : limit} ALLOW FILTERING`;
  }

  private read(): void {
    const query = this.query();
    const pageSize = this.pick(0, 0, 1, 2);
    this.script.push(`${query}; -- at ALL, in pages of ${pageSize}`);
    const expected = answer(this.plain, query, {});
    if (expected.length > 0) this.answered++;
    assertSame(answer(this.tested, query, { consistency: 'ALL', pageSize }), expected);
  }
}

function assertSame(found: readonly string[], expected: readonly string[]): void {
  if (!isDeepStrictEqual(found, expected))
    throw new Error(`It answered\n${found.join('\n')}\nand not\n${expected.join('\n')}`);
}

function answer(session: CqlSession, query: string, options: ExecuteOptions): string[] {
  const lines: string[] = [];
  let pagingState: Uint8Array | undefined;
  do {
    const page = session.execute(query, { ...options, pagingState }).result as RowsResult;
    for (const row of page.rows) lines.push(row.map((value, i) => literalOf(page.columns[i].type, value)).join(', '));
    pagingState = page.pagingState;
  } while (pagingState);
  return lines;
}

/** Returns how many reads found a row. A failure gives its seed and all that was done. */
export async function compareTwins(seed: number): Promise<number> {
  const twins = new Twins(seed);
  await twins.run().catch((cause: Error) => {
    throw new Error(`${twins.script.join('\n')}\nSeed ${seed} failed: ${cause.message}`, { cause });
  });
  return twins.answered;
}
