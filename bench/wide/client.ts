/** The page's way in. */
import type { Client, LanguageName } from '../../engine/index.ts';
import { endOfRows, roundsOf } from './rounds.ts';
import { dataOf, type Workload } from './workloads.ts';

/** Runs a script as the editor does, and scrolls to the end of its last result. What it exports is attached. */
async function run(client: Client, script: string, language: LanguageName | undefined): Promise<string> {
  const { run, total } = await dataOf(client.start({ script, language }));
  for (let done = 0; done < total; ) {
    const { briefs, files } = await dataOf(client.advance(run));
    for (const { refused, label, reason, rowsSoFar } of briefs) {
      if (refused) throw new Error(`${label} was refused. ${reason}`);
      if (!rowsSoFar) done++;
    }
    for (const { name, text } of files) await client.attach(name, new TextEncoder().encode(text));
  }
  const last = { run, index: total - 1 };
  const { grid, output, notices } = await dataOf(client.outcome(last));
  if (!grid) return [output, ...notices].join('\n');
  const count = grid.more ? (await dataOf(client.rows(last, Infinity, Infinity))).grid.rows : grid.rows;
  return endOfRows((await dataOf(client.rows(last, count - 1, count))).rows[0]?.cells ?? [], count);
}

/** The milliseconds that each round took by the clock `now`. */
export async function throughClient(
  client: Client,
  workload: Workload,
  scale: number,
  now: () => number,
): Promise<number[]> {
  const { language, calls } = workload;
  const millis: number[] = [];
  for (const { n, keyspace, setUp, work, check, tearDown, verify } of roundsOf(workload, scale)) {
    await run(client, setUp, language);
    const script = work.join('\n');
    const started = now();
    const answer = calls ? JSON.stringify(await calls(client, n, keyspace)) : await run(client, script, language);
    millis.push(now() - started);
    verify(check ? await run(client, check, language) : answer);
    await run(client, tearDown, language);
  }
  return millis;
}
