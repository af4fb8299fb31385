// npm run bench:wide -- [--only PATTERN] [--through page,run,wire,service] [--scale N] [--json FILE]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { findBrowser } from '../../scripts/browser.js';
import { onDemand } from '../../scripts/on-demand.js';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({
  options: { only: text(''), through: text('page,run,wire'), scale: text('1'), json: text('') },
});
const scale = Number(values.scale);
const scratch = mkdtempSync(join(tmpdir(), 'ringside-bench-'));
const common = { configFile: false, root: import.meta.dirname, logLevel: 'error' };
await build({ ...common, build: { ssr: 'processes.ts', outDir: '../../dist/wide', emptyOutDir: true } });
const { WORKLOADS, throughRun, throughService, throughWire } = await import('../../dist/wide/processes.js');

const closers = [() => rmSync(scratch, { recursive: true, force: true })];
async function openPage() {
  const config = {
    ...common,
    worker: { format: 'es', plugins: () => [onDemand()] },
    build: { outDir: join(scratch, 'site'), target: 'es2023' },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  const server = await preview(config);
  closers.unshift(() => server.close());
  // A profile on disk, since a private window keeps its storage in memory.
  const browser = await chromium.launchPersistentContext(join(scratch, 'profile'), { executablePath: findBrowser() });
  closers.unshift(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  return (workload) => page.evaluate((args) => globalThis.measure(...args), [WORKLOADS.page.indexOf(workload), scale]);
}

const figure = (number) => Number(number.toPrecision(3)).toLocaleString('en');
const line = ([first, ...others]) => console.log(first.padEnd(36) + others.map((cell) => cell.padStart(9)).join(''));

const results = [];
try {
  const names = values.through.split(',');
  const ways = {
    page: names.includes('page') && (await openPage()),
    run: (workload) => throughRun(workload, scale, scratch),
    wire: (workload) => throughWire(workload, scale, scratch),
    service: (workload) => throughService(workload, scale),
  };
  const unknown = names.find((name) => !ways[name]);
  if (unknown !== undefined) throw new Error(`--through takes ${Object.keys(ways).join(', ')}, and not ${unknown}.`);
  line(['Microseconds for each unit', 'n', 'unit', ...names.flatMap((name) => [name, 'at 10 n', 'ratio'])]);
  for (const workload of WORKLOADS.page.filter(({ name }) => new RegExp(values.only, 'i').test(name))) {
    const { name, unit } = workload;
    const n = workload.size * scale;
    const cells = [];
    for (const through of names) {
      if (WORKLOADS[through]?.includes(workload) === false) cells.push('', '', '');
      else {
        try {
          const [, smallMillis, largeMillis] = await ways[through](workload);
          const [small, large] = [(1000 * smallMillis) / n, (100 * largeMillis) / n];
          results.push({
            workload: name,
            through,
            unit,
            n,
            smallMicros: small,
            largeMicros: large,
            ratio: large / small,
          });
          cells.push(figure(small), figure(large), `${(large / small).toFixed(2)}×`);
        } catch (error) {
          console.error(`${name}, through ${through}: ${error.message}`);
          cells.push('failed', '', '');
          process.exitCode = 1;
        }
      }
    }
    if (cells.some(Boolean)) line([name, String(n), unit, ...cells]);
  }
  if (values.json) writeFileSync(values.json, `${JSON.stringify(results, null, 2)}\n`);
} finally {
  for (const close of closers) await close();
}
