/**
 * Kills a real browser at random moments while it writes, flushes and compacts, and looks at what the next one finds.
 * `npm run kills` does it 200 times.
 */
import { chromium, type Page } from '@playwright/test';
import { seededRandom } from '../engine/random.ts';
import { Explorer, expect, test } from './fixtures.ts';

const KILLS = Number(process.env.RINGSIDE_KILLS ?? 3);
const SEED = Number(process.env.RINGSIDE_KILL_SEED ?? 1);
const PARTS = [0, 1, 2];
const MAX_WAIT_MILLIS = 600;

const SCHEMA = `CREATE KEYSPACE kills WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
CREATE TABLE kills.steps (part int, step int, PRIMARY KEY (part, step));
CREATE TABLE kills.ballast (slot int PRIMARY KEY, padding text);`;
const CENSUS = 'SELECT count(*) AS held, max(step) AS last FROM kills.steps GROUP BY part;';

/** One statement that writes to several partitions. The ballast is overwritten, which makes the saved log compact itself. */
function batch(step: number): string {
  const inserts = PARTS.map((part) => `INSERT INTO kills.steps (part, step) VALUES (${part}, ${step});`);
  const ballast = `INSERT INTO kills.ballast (slot, padding) VALUES (${step % 100}, '${String(step).repeat(200)}');`;
  return `BEGIN BATCH ${inserts.join(' ')} ${ballast} APPLY BATCH;`;
}

/** Scripts that carry on from a step. Each ends with a query whose heading names the last step in it. */
function scriptsAfter(start: number, random: () => number): { text: string; last: number }[] {
  let step = start;
  return Array.from({ length: 100 }, () => {
    const lines = Array.from({ length: 1 + Math.floor(random() * 12) }, () => {
      const chore = ['nodetool flush kills\n', 'nodetool flush kills\n', 'nodetool compact kills\n'][
        Math.floor(random() * 10)
      ];
      return (chore ?? '') + batch(++step);
    });
    return { text: `${lines.join('\n')}\nSELECT key AS done_${step}_ FROM system.local;`, last: step };
  });
}

/** Runs the scripts from within the page, with no pause between them, and calls `reported` as each result is shown. */
function keepBusy(page: Page, scripts: { text: string; last: number }[]): Promise<void> {
  return page.evaluate(async (scripts) => {
    const find = (selector: string) => document.querySelector(selector) as HTMLElement;
    const until = async (met: () => boolean) => {
      while (!met()) await new Promise((resolve) => setTimeout(resolve));
    };
    const mod = navigator.platform.startsWith('Mac') ? { metaKey: true } : { ctrlKey: true };
    for (const { text, last } of scripts) {
      const editor = find('[aria-label="Editor"]');
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', ...mod, bubbles: true, cancelable: true }));
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
      [...document.querySelectorAll('button')].find((button) => button.textContent === 'Run all')?.click();
      await until(() => find('[aria-label="Result"] thead')?.textContent?.includes(`done_${last}_`));
      if (find('[aria-label="Storage"]').textContent !== 'Not saved') void Reflect.get(window, 'reported')(last);
    }
  }, scripts);
}

function killIfRunning(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

test(`all that was reported done outlives ${KILLS} kills, and no statement is there in part`, async ({
  baseURL,
  launchOptions,
}, info) => {
  test.setTimeout((KILLS + 1) * 90_000);
  const random = seededRandom(SEED);
  let reported = 0;
  let ahead = 0;

  for (let kills = 0; ; kills++) {
    const context = await chromium.launchPersistentContext(info.outputPath('profile'), { ...launchOptions, baseURL });
    const [page] = context.pages();
    const explorer = new Explorer(page);
    await explorer.open();
    if (kills === 0) {
      await expect(explorer.result.getByRole('grid')).toBeVisible();
      await explorer.run(`${SCHEMA}\n${batch(++reported)}`);
    }

    await explorer.run(CENSUS);
    await expect(explorer.result.getByRole('columnheader', { name: 'held' })).toBeVisible();
    const last = Number(await explorer.result.locator('tbody td:not(.token)').last().textContent());
    await explorer.expectRows(PARTS.map(() => `${last} | ${last}`));
    expect(last, `after kill ${kills} with seed ${SEED}`).toBeGreaterThanOrEqual(reported);
    if (last > reported) ahead++;
    console.log(
      `Kill ${kills}: ${reported} statements reported, ${last} found whole. ${ahead} kills fell after a commit and before its report.`,
    );
    if (kills === KILLS) return context.close();

    const session = await context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    expect(processInfo[0].type).toBe('browser');
    const closed = context.waitForEvent('close', { timeout: 0 });
    reported = last;
    await page.exposeFunction('reported', (step: number) => (reported = step));
    keepBusy(page, scriptsAfter(last, random)).catch(() => {});
    await expect.poll(() => reported, { intervals: [20], timeout: 60_000 }).toBeGreaterThan(last);
    await new Promise((resolve) => setTimeout(resolve, random() * MAX_WAIT_MILLIS));
    // The browser comes first in the list, so it has no time to tidy up after its renderers and its storage service.
    for (const { id } of processInfo) killIfRunning(id);
    await closed;
  }
});

test('every write locks its whole database, since Chromium cannot recover from two at once', async ({ page }) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    const unlocked: number[] = [];
    Object.assign(window, { unlocked });
    IDBDatabase.prototype.transaction = function (...args) {
      const begun = transaction.apply(this, args);
      if (begun.mode === 'readwrite') unlocked.push(this.objectStoreNames.length - begun.objectStoreNames.length);
      return begun;
    };
  });
  const explorer = new Explorer(page);
  await explorer.open();
  await explorer.run(SCHEMA);
  expect(new Set(await page.evaluate('unlocked'))).toEqual(new Set([0]));
});
