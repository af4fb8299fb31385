// npm run bench -- [--only PATTERN] [--dataset NAME] [--rows N] [--rounds N] [--seed N] [--peers A,B] [--json FILE]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findBrowser } from '../scripts/browser.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    only: text(''),
    dataset: text('readings,orders'),
    rows: text('200000'),
    rounds: text('5'),
    seed: text('1'),
    peers: text('sqlite-wasm,sql.js,PGlite'),
    json: text(''),
  },
});
const peers = values.peers.split(',');
const scratch = mkdtempSync(join(tmpdir(), 'ringside-bench-'));
const config = {
  configFile: false,
  root: import.meta.dirname,
  logLevel: 'error',
  worker: { format: 'es' },
  build: { outDir: join(scratch, 'site'), target: 'es2023' },
  // Isolation gives the page a fine timer, and lets it measure memory.
  preview: {
    host: '127.0.0.1',
    port: 0,
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
};

const figure = (number) => (number === undefined ? '' : Number(number.toPrecision(3)).toLocaleString('en'));
const line = ([first, ...others]) => console.log(first.padEnd(44) + others.map((cell) => cell.padStart(13)).join(''));

const results = [];
function report(dataset, { workload, unit, medians }) {
  const ratioTo = (peer) =>
    unit === 'per second' ? medians.Ringside / medians[peer] : medians[peer] / medians.Ringside;
  const [bestPeer] = peers.filter((peer) => peer in medians).sort((a, b) => ratioTo(a) - ratioTo(b));
  const ratio = ratioTo(bestPeer);
  results.push({ workload, dataset, unit, ringside: medians.Ringside, best: medians[bestPeer], bestPeer, ratio });
  line([
    `${workload} (${unit})`,
    ...['Ringside', ...peers].map((name) => figure(medians[name])),
    `${ratio.toFixed(2)}×`,
  ]);
}

await build(config);
const server = await preview(config);
// A profile on disk, since a private window keeps its storage in memory.
const browser = await chromium.launchPersistentContext(join(scratch, 'profile'), {
  executablePath: findBrowser(),
  args: ['--enable-blink-features=ForceEagerMeasureMemory'],
});
try {
  const page = await browser.newPage();
  await page.exposeFunction('report', report);
  await page.goto(server.resolvedUrls.local[0]);
  for (const [i, dataset] of values.dataset.split(',').entries()) {
    const options = {
      dataset,
      only: values.only,
      rows: Number(values.rows),
      rounds: Number(values.rounds),
      seed: Number(values.seed) + i,
      engines: ['Ringside', ...peers],
    };
    line([`\n${dataset}, ${figure(options.rows)} rows`.padEnd(45), 'Ringside', ...peers, 'ratio']);
    await page.evaluate(
      (options) => globalThis.bench(options, (measurement) => globalThis.report(options.dataset, measurement)),
      options,
    );
  }
  for (const [language, title] of Object.entries({ hbase: 'HBase shell', cli: 'cassandra-cli' })) {
    if (!new RegExp(values.only, 'i').test(title)) continue;
    line(['\nFrom text to printed lines (per second)'.padEnd(45), title, 'cqlsh', 'ratio']);
    const settings = [language, ...[values.rows, values.rounds, values.seed].map(Number)];
    for (const [workload, other, cql] of await page.evaluate((args) => globalThis.compareShells(...args), settings))
      line([workload, figure(other), figure(cql), `${(other / cql).toFixed(2)}×`]);
  }
  if (values.json) writeFileSync(values.json, `${JSON.stringify(results, null, 2)}\n`);
} finally {
  await browser.close();
  await server.close();
  rmSync(scratch, { recursive: true, force: true });
}
