// npm run bench -- [--parts A,B] [--only PATTERN] [--json FILE]. docs/speed.md has the method and the other options.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { build, loadConfigFromFile, preview } from 'vite';
import { findBrowser } from '../scripts/browser.js';
import { prepare, root } from '../scripts/project.js';

import { FIRST_SCREEN_KILOBYTES, measureFirstScreen } from './first-screen.js';
import { Report } from './report.js';
import { compareServers } from './wire.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: {
    parts: text('peers,scale,shells,screen,wire'),
    only: text(''),
    dataset: text('readings,parcels'),
    rows: text('200000'),
    rounds: text('5'),
    seed: text('1'),
    peers: text('sqlite-wasm,sql.js,PGlite'),
    'cassandra-start': text(''),
    'cassandra-stop': text(''),
    'cassandra-port': text('9042'),
    json: text(''),
  },
});
const [rows, rounds, seed] = [values.rows, values.rounds, values.seed].map(Number);
const datasets = values.dataset.split(',');
const engines = ['Ringside', ...values.peers.split(',')];
const plan = (i) => ({ dataset: datasets[i], only: values.only, rows, rounds, seed: seed + i, engines });
const report = new Report();

/** Builds the benchmark's page, with its workers split as the product's is, and hands it to `work`. */
async function inChromium(work) {
  const scratch = mkdtempSync(join(tmpdir(), 'ringside-bench-'));
  const product = await loadConfigFromFile({ command: 'build', mode: 'production' }, join(root, 'vite.config.ts'));
  const config = {
    configFile: false,
    root: import.meta.dirname,
    logLevel: 'error',
    worker: product.config.worker,
    build: { outDir: join(scratch, 'site'), target: 'es2023' },
    // Isolation gives the page a fine timer, and lets it measure memory.
    preview: {
      host: '127.0.0.1',
      port: 0,
      headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
    },
  };
  await build(config);
  const server = await preview(config);
  // A profile on disk, since a private window keeps its storage in memory.
  const browser = await chromium.launchPersistentContext(join(scratch, 'profile'), {
    executablePath: findBrowser(),
    args: ['--enable-blink-features=ForceEagerMeasureMemory'],
  });
  try {
    const page = await browser.newPage();
    await page.exposeFunction('report', (measurement) => report.add(measurement));
    await page.goto(server.resolvedUrls.local[0]);
    await work(page);
  } finally {
    await browser.close();
    await server.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

const PARTS = {
  peers: () =>
    inChromium(async (page) => {
      for (const [i, dataset] of datasets.entries()) {
        report.begin(dataset, ['Ringside'], engines.slice(1));
        await page.evaluate((options) => globalThis.bench(options, globalThis.report), plan(i));
      }
    }),
  scale: () =>
    inChromium((page) => {
      report.begin(`${datasets[0]}, by size`, ['ten times', 'one partition', 'both'], ['usual']);
      return page.evaluate((options) => globalThis.scale(options, globalThis.report), plan(0));
    }),
  shells: () =>
    inChromium(async (page) => {
      for (const [language, title] of Object.entries({ hbase: 'HBase shell', cli: 'cassandra-cli' })) {
        report.begin(title, ['Ringside'], ['in CQL']);
        const compared = await page.evaluate(
          (args) => globalThis.compareShells(...args),
          [language, rows, rounds, seed],
        );
        for (const [workload, own, cql] of compared)
          report.add({ workload, unit: 'per second', medians: { Ringside: own, 'in CQL': cql } });
      }
    }),
  async screen() {
    await prepare(['app']);
    const { kilobytes } = await measureFirstScreen(join(root, 'dist/app'));
    report.begin('the page', ['Ringside'], ['target']);
    const medians = { Ringside: kilobytes, target: FIRST_SCREEN_KILOBYTES };
    report.add({ workload: 'Script before the first result', unit: 'kB', medians });
  },
  wire() {
    const [start, stop, port] = ['start', 'stop', 'port'].map((option) => values[`cassandra-${option}`]);
    if (start && !stop) throw new Error('--cassandra-start needs --cassandra-stop.');
    report.begin('ringside serve', ['Ringside'], ['Cassandra']);
    return compareServers({ start, stop, port: Number(port) }, rounds, (measurement) => report.add(measurement));
  },
};

const parts = values.parts.split(',');
const unknown = parts.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`There is no part ${unknown}. Choose from ${Object.keys(PARTS).join(', ')}.`);
for (const part of values.only ? ['peers'] : parts) await PARTS[part]();
if (values.json) writeFileSync(values.json, `${JSON.stringify(report.rows, null, 2)}\n`);
