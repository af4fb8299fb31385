/** What clients do in a history, each held against the model. */
import type { Consistency } from '../../engine/cluster/request.ts';
import { COLUMNS, KEYS, REGISTERS, ROWS, type World } from './world.ts';

const WRITE_LEVELS: readonly Consistency[] = ['QUORUM', 'QUORUM', 'QUORUM', 'QUORUM', 'ALL', 'ONE', 'ANY'];

interface Change {
  readonly statement: string;
  readonly cells: readonly string[];
  readonly value: number | null;
}

function cellsAt(keys: readonly number[], rows: readonly number[], columns: readonly string[]): string[] {
  return keys.flatMap((k) => rows.flatMap((c) => columns.map((column) => `k=${k} c=${c} ${column}`)));
}

function send(world: World, { statement, cells, value }: Change): void {
  const level = world.pick(WRITE_LEVELS);
  const answer = world.cql(statement, level);
  // A write that is refused as unavailable is stored nowhere. One that times out may be stored anywhere.
  if (answer === 'unavailable') return;
  const promised = typeof answer !== 'string' && (level === 'QUORUM' || level === 'ALL');
  for (const cell of cells) world.cells.write(cell, value, promised);
}

export function write(world: World): void {
  const [k, c, column, value] = [world.pick(KEYS), world.pick(ROWS), world.pick(COLUMNS), world.fresh()];
  const update = (key: number): string => `UPDATE ks.t SET ${column} = ${value} WHERE k = ${key} AND c = ${c}`;
  const other = world.pick(KEYS);
  const changes = [
    { statement: update(k), cells: cellsAt([k], [c], [column]) },
    {
      statement: `INSERT INTO ks.t (k, c, v, w) VALUES (${k}, ${c}, ${value}, ${value})`,
      cells: cellsAt([k], [c], COLUMNS),
    },
    { statement: `BEGIN BATCH ${update(k)}; ${update(other)}; APPLY BATCH`, cells: cellsAt([k, other], [c], [column]) },
  ];
  send(world, { ...world.pick(changes), value });
}

export function remove(world: World): void {
  const [k, c, column] = [world.pick(KEYS), world.pick(ROWS), world.pick(COLUMNS)];
  const changes = [
    { statement: `DELETE ${column} FROM ks.t WHERE k = ${k} AND c = ${c}`, cells: cellsAt([k], [c], [column]) },
    { statement: `DELETE FROM ks.t WHERE k = ${k} AND c = ${c}`, cells: cellsAt([k], [c], COLUMNS) },
    { statement: `DELETE FROM ks.t WHERE k = ${k} AND c >= ${c}`, cells: cellsAt([k], ROWS.slice(c), COLUMNS) },
    { statement: `DELETE FROM ks.t WHERE k = ${k} AND c <= ${c}`, cells: cellsAt([k], ROWS.slice(0, c + 1), COLUMNS) },
    { statement: `DELETE FROM ks.t WHERE k = ${k}`, cells: cellsAt([k], ROWS, COLUMNS) },
  ];
  send(world, { ...world.pick(changes), value: null });
}

export function read(world: World): void {
  const [k, c] = [world.pick(KEYS), world.pick(ROWS)];
  const [where, keys, rows] = world.pick<[string, number[], number[]]>([
    [` WHERE k = ${k} AND c = ${c}`, [k], [c]],
    [` WHERE k = ${k} AND c >= ${c} ORDER BY c DESC`, [k], ROWS.slice(c)],
    [` WHERE k = ${k}`, [k], ROWS],
    ['', KEYS, ROWS],
  ]);
  readAtQuorum(world, where, keys, rows);
}

export function readAtQuorum(world: World, where = '', keys = KEYS, rows = ROWS): void {
  const answer = world.cql(`SELECT k, c, v, w FROM ks.t${where}`, 'QUORUM');
  if (typeof answer === 'string') {
    world.judge('quorum reads', world.away.size > 0, () => `${answer} with every node running`);
    return;
  }
  const seen = new Map(
    answer.flatMap(([k, c, ...values]) =>
      cellsAt([k as number], [c as number], COLUMNS).map((cell, i) => [cell, values[i]]),
    ),
  );
  const wrong = cellsAt(keys, rows, COLUMNS).filter(
    (cell) => !world.cells.allowed(cell).includes((seen.get(cell) ?? null) as number),
  );
  world.judge(
    'quorum reads',
    wrong.length === 0,
    () => `${wrong[0]} is ${seen.get(wrong[0]) as number}, not one of ${JSON.stringify(world.cells.allowed(wrong[0]))}`,
  );
}

export function compareAndSet(world: World): void {
  const k = world.pick(REGISTERS);
  const register = world.registers[k];
  const before = register.contents;
  const expected = world.pick([...before, ...before, null]);
  const next = world.fraction() < 0.15 ? null : world.fresh();
  const level = world.pick<Consistency>(['QUORUM', 'QUORUM', 'ONE', 'ALL']);
  const answer = world.cql(`UPDATE ks.registers SET v = ${next} WHERE k = ${k} IF v = ${expected}`, level);
  if (typeof answer === 'string') {
    register.unknown({ expected, next });
    return;
  }
  const [applied, found = null] = answer[0] as [boolean, number?];
  const possible = applied ? register.applied({ expected, next }) : found !== expected && register.saw(found);
  world.judge(
    'linearizability',
    possible,
    () => `register ${k} held one of ${JSON.stringify(before)}, yet answered ${JSON.stringify(answer[0])}`,
  );
}

export function readSerially(world: World, k = world.pick(REGISTERS)): void {
  const before = world.registers[k].contents;
  const answer = world.cql(`SELECT v FROM ks.registers WHERE k = ${k}`, 'SERIAL');
  if (typeof answer === 'string') return;
  const found = (answer[0]?.[0] ?? null) as number | null;
  world.judge(
    'linearizability',
    world.registers[k].saw(found),
    () => `register ${k} held one of ${JSON.stringify(before)}, yet read ${found}`,
  );
}
