import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { commandPath, ensureBuilt } from '../../scripts/project.js';
import { examplesIn, PAGES, ROOT } from './examples.ts';

const project = mkdtempSync(join(tmpdir(), 'ringside-user-'));
const node = (...args) => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
const npm = (line, cwd) => execFileSync(`npm ${line} --ignore-scripts`, { cwd, shell: true, stdio: 'pipe' });
const programs = PAGES.flatMap(examplesIn).filter(({ fence }) => fence === 'js');

beforeAll(async () => {
  await ensureBuilt(['cli', 'library']);
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  npm(`pack --pack-destination "${project}"`, ROOT);
  npm(`install --offline --no-audit ./${readdirSync(project).find((name) => name.endsWith('.tgz'))}`, project);
  symlinkSync(join(ROOT, 'node_modules/cassandra-driver'), join(project, 'node_modules/cassandra-driver'), 'junction');
});
afterAll(() => rmSync(project, { recursive: true }));

it.each(programs.map(({ text }, i) => [i + 1, text]))('program %i of the docs prints what it says', (i, text) => {
  writeFileSync(join(project, `${i}.js`), text);
  const promised = [...text.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
  expect(promised).not.toEqual([]);
  expect(node(`${i}.js`)).toBe(promised.join(''));
});

it('the packed types stand alone, and catch a mistake', () => {
  writeFileSync(
    join(project, 'typed.ts'),
    `import { openDatabase, RingsideError } from 'ringside';
    import { startServer } from 'ringside/server';
    const { database } = await startServer({ database: await openDatabase() });
    export const count: number = (await database.execute<{ n: number }>('', [1n, new Date()])).rows[0].n;
    export const code: string = RingsideError.prototype.code;
    // @ts-expect-error
    await database.run('', { language: 'sql' });`,
  );
  expect(node(commandPath('typescript', 'tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts')).toBe('');
});

it('a Vite app bundles the library with nothing of Node’s, and runs it', async () => {
  mkdirSync(join(project, 'app'));
  writeFileSync(join(project, 'app/main.js'), programs.find(({ text }) => text.includes('openDatabase')).text);
  const output = { entryFileNames: 'main.js' };
  const rolldownOptions = { input: join(project, 'app/main.js'), output };
  await build({
    configFile: false,
    root: project,
    logLevel: 'error',
    build: { rolldownOptions, modulePreload: false },
  });
  expect(readFileSync(join(project, 'dist/main.js'), 'utf8')).not.toMatch(/node:|browser-external/);
  expect(node('dist/main.js')).toBe('jam,tea\n');
});

it('the packed command runs', () => {
  writeFileSync(join(project, 'one.cql'), 'SELECT cluster_name FROM system.local;');
  expect(node('node_modules/ringside/dist/cli/ringside.js', 'run', 'one.cql')).toContain('Ringside');
});
