/** The ways in from Node: `ringside run`, `ringside serve`, and the page's service without a browser. */
/// <reference types="node" />
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Client as Driver } from 'cassandra-driver';
import { type Client, Database, Host, reply, Service } from '../../engine/index.ts';
import { MemoryStore } from '../../engine/persist/store.ts';
import { throughClient } from './client.ts';
import { endOfRows, roundsOf } from './rounds.ts';
import type { Workload } from './workloads.ts';

export { WORKLOADS } from './workloads.ts';

const IN_FLIGHT = 50;
const PAGE_ROWS = 1000;

const ANSWER_LINES = 8;
const COMMAND = resolve('dist/cli/ringside.js');

function filesOf(scripts: readonly string[], folder: string): string[] {
  return scripts.map((script, i) => {
    writeFileSync(join(folder, `script${i}`), script);
    return `script${i}`;
  });
}

/** A refusal is printed at once, after all the output before it, so a command that does not exist marks the end of a lap. */
export async function throughRun(workload: Workload, scale: number, folder: string): Promise<number[]> {
  const rounds = roundsOf(workload, scale);
  const scripts = rounds.flatMap(({ setUp, work, check, tearDown }) => [
    setUp,
    ':lap',
    work.join('\n'),
    ':lap',
    check,
    ':lap',
    tearDown,
  ]);
  const command = `"${process.execPath}" "${COMMAND}" run --lang ${workload.language ?? 'cql'}`;
  const child = spawn(`${command} ${filesOf(scripts, folder).join(' ')} 2>&1`, { cwd: folder, shell: true });
  const laps: { atMillis: number; answer: string }[] = [];
  const refusals: string[] = [];
  let printed: string[] = [];
  const lines = createInterface(child.stdout).on('line', (line) => {
    const refused = /^script(\d+):\d+:\d+: error/.exec(line);
    if (!refused) return void printed.push(line.replace(/^script\d+:\d+:/, ''));
    if (scripts[Number(refused[1])] !== ':lap') return void refusals.push(line);
    laps.push({ atMillis: performance.now(), answer: printed.slice(-ANSWER_LINES).join('\n') });
    printed = [];
  });
  await once(lines, 'close');
  if (refusals.length > 0 || laps.length < 3 * rounds.length) throw new Error(refusals[0] ?? printed.join('\n'));
  return rounds.map(({ check, verify }, i) => {
    const [ready, worked, checked] = laps.slice(3 * i);
    verify((check ? checked : worked).answer);
    return worked.atMillis - ready.atMillis;
  });
}

/** Statements go as text, in order, on the driver's one connection. Every page of a result is fetched. */
export async function throughWire(workload: Workload, scale: number, folder: string): Promise<number[]> {
  const rounds = roundsOf(workload, scale);
  const files = filesOf(
    rounds.map(({ setUp }) => setUp),
    folder,
  );
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--init', ...files], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let driver: Driver | undefined;
  const ask = async (statement: string): Promise<string> => {
    let last: unknown[] = [];
    let count = 0;
    const result = await (driver as Driver).execute(statement, [], { fetchSize: PAGE_ROWS });
    for await (const row of result) [last, count] = [row.values(), count + 1];
    return endOfRows(last, count);
  };
  try {
    for await (const line of createInterface(server.stdout)) {
      const contactPoints = /127\.0\.0\.1:\d+/.exec(line)?.slice(0, 1);
      if (!contactPoints) continue;
      driver = new Driver({
        contactPoints,
        localDataCenter: 'datacenter1',
        isMetadataSyncEnabled: false,
        socketOptions: { readTimeout: 0 },
      });
      break;
    }
    if (!driver) throw new Error('The server did not start.');
    const millis: number[] = [];
    for (const { keyspace, work, check, verify } of rounds) {
      await ask(`USE ${keyspace}`);
      await ask('SELECT key FROM system.local');
      let answers: string[] = [];
      const started = performance.now();
      for (let i = 0; i < work.length; i += IN_FLIGHT)
        answers = await Promise.all(work.slice(i, i + IN_FLIGHT).map(ask));
      millis.push(performance.now() - started);
      verify(check ? await ask(check) : (answers.at(-1) as string));
    }
    return millis;
  } finally {
    await driver?.shutdown();
    server.kill();
  }
}

/** For profiling: the page's path in this process, with its store in memory, in CPU time. */
export async function throughService(workload: Workload, scale: number): Promise<number[]> {
  const service = new Service(new Host('bench', await Database.open(new MemoryStore())));
  const client = new Proxy({} as Client, {
    get:
      (_, method: keyof Service) =>
      (...args: unknown[]) =>
        reply(() => Reflect.apply(service[method], service, args)),
  });
  return throughClient(client, workload, scale, () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  });
}
