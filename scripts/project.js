// Installs and builds whatever is missing or out of date. It uses nothing but Node, since it runs before any install.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const COMMON_SOURCES = ['engine', 'package.json', 'package-lock.json', 'tsconfig.base.json'];
const TARGETS = {
  app: {
    config: 'vite.config.ts',
    sources: ['app', 'public', 'index.html', 'vite.config.ts', 'scripts/on-demand.js', ...COMMON_SOURCES],
  },
  cli: { config: 'cli/vite.config.ts', sources: ['cli', ...COMMON_SOURCES] },
  library: { config: 'library/vite.config.ts', sources: ['library', 'cli', ...COMMON_SOURCES] },
};
const LOCK_POLL_MILLIS = 100;

/** @typedef {keyof typeof TARGETS} Target */

/** @param {...string} path */
function readText(...path) {
  const file = join(root, ...path);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

/** @param {...string} folder */
const readManifest = (...folder) => JSON.parse(readText(...folder, 'package.json') ?? '{}');

/**
 * The script behind an installed package's command. Running it with Node needs no shell and no PATH.
 * @param {string} packageName
 * @param {string} command
 */
export function commandPath(packageName, command) {
  return join(root, 'node_modules', packageName, readManifest('node_modules', packageName).bin[command]);
}

/**
 * A step says nothing unless it fails, because the output belongs to the command that the user asked for.
 * @param {string} doing
 * @param {() => import('node:child_process').SpawnSyncReturns<Buffer>} run
 */
function step(doing, run) {
  if (process.stderr.isTTY && process.env.npm_config_loglevel !== 'silent') console.error(`${doing}…`);
  const { status, stdout, stderr, error } = run();
  if (status === 0) return;
  console.error(`${doing} failed.\n${error?.message ?? `${stdout}${stderr}`}`);
  process.exit(1);
}

function install() {
  const wanted = Object.entries(readManifest().devDependencies);
  if (wanted.every(([name, version]) => readManifest('node_modules', name).version === version)) return;
  // An outer `npm install --global` or `npm pack --dry-run` hands its settings down, so they are overruled here.
  const command = 'npm ci --include=dev --ignore-scripts --global=false --dry-run=false --no-audit --no-fund';
  step('Installing dependencies', () => spawnSync(command, { cwd: root, shell: true, stdio: ['ignore'] }));
}

/**
 * One line for each source file, which changes when the file does.
 * @param {string} path
 * @returns {string[]}
 */
function fingerprint(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats || /\.test\.tsx?$/.test(path)) return [];
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(join(root, path)).flatMap((name) => fingerprint(join(path, name)));
}

/** @param {Target} target */
const sourcesOf = (target) => TARGETS[target].sources.flatMap(fingerprint).join('\n');

/** @param {Target} target */
const isCurrent = (target) =>
  existsSync(join(root, 'dist', target)) && readText('dist', `${target}.sources`) === sourcesOf(target);

/** @param {Target} target */
function build(target) {
  const record = join(root, 'dist', `${target}.sources`);
  const sources = sourcesOf(target);
  const command = [commandPath('vite', 'vite'), 'build', '--config', TARGETS[target].config];
  const env = { ...process.env, NODE_ENV: 'production' };
  rmSync(record, { force: true });
  step(`Building dist/${target}`, () => spawnSync(process.execPath, command, { cwd: root, env, stdio: ['ignore'] }));
  writeFileSync(record, sources);
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Keeps two commands from installing or building at once. Resolves to the function that lets go. */
async function lock() {
  const file = join(root, 'dist', 'lock');
  const release = () => rmSync(file, { force: true });
  mkdirSync(join(root, 'dist'), { recursive: true });
  for (;;) {
    try {
      writeFileSync(file, String(process.pid), { flag: 'wx' });
      return release;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    await sleep(LOCK_POLL_MILLIS);
    const holder = readText('dist', 'lock');
    if (holder !== undefined && (holder === '' || !isRunning(Number(holder)))) release();
  }
}

/**
 * Installs the dependencies and builds these targets, skipping whatever is up to date.
 * @param {Target[]} targets
 */
export async function prepare(targets) {
  const release = await lock();
  install();
  for (const target of targets) if (!isCurrent(target)) build(target);
  release();
}

/**
 * Like `prepare`, for a caller that needs only the builds, which run without the dependencies.
 * @param {Target[]} targets
 */
export async function ensureBuilt(targets) {
  if (!targets.every(isCurrent)) await prepare(targets);
}
