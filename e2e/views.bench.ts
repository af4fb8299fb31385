import type { Locator, Page } from '@playwright/test';
import { type Explorer, expect, test } from './fixtures.ts';

const ROWS = 1_000_000;
const FRAMES = 180;
/** A screen of 60 frames a second, with room for a few that the machine itself drops. */
const LEAST_FRAMES_PER_SECOND = 57;

/** Runs `work`, and fails if any task meanwhile held the page for 50 ms, which is what the browser calls a long task. */
async function withoutLongTasks(page: Page, work: () => Promise<void>): Promise<void> {
  const tasks = await page.evaluateHandle(() => {
    const millis: number[] = [];
    new PerformanceObserver((list) => millis.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
    return millis;
  });
  await work();
  const millis = await tasks.jsonValue();
  console.log(`    tasks of 50 ms or more: ${millis.join(', ') || 'none'}`);
  expect.soft(millis).toEqual([]);
}

/** Counts frames while a region's grid scrolls by `pixels` in each. */
async function expectSmooth(what: string, region: Locator, pixels: number): Promise<void> {
  const perSecond = await region.evaluate(
    async (element, [frames, step]) => {
      const start = await new Promise(requestAnimationFrame);
      let end = start;
      for (let frame = 0; frame < frames; frame++) {
        element.querySelector('.paged-grid')?.scrollBy(0, step);
        end = await new Promise(requestAnimationFrame);
      }
      return (1000 * frames) / (end - start);
    },
    [FRAMES, pixels],
  );
  console.log(`    ${what}: ${perSecond.toFixed(1)} frames a second`);
  expect.soft(perSecond).toBeGreaterThan(LEAST_FRAMES_PER_SECOND);
}

async function expectSmoothPlayback(explorer: Explorer): Promise<void> {
  await explorer.button('Play').click();
  await expectSmooth('playing the trace', explorer.region('Ring'), 0);
}

async function load(explorer: Explorer, line: (i: number) => string): Promise<void> {
  const { page } = explorer;
  await explorer.choose(/^Script:/, 'Files for SOURCE and COPY…');
  const chooser = page.waitForEvent('filechooser');
  await explorer.button('Attach files').click();
  const buffer = Buffer.from(Array.from({ length: ROWS }, (_, i) => line(i)).join('\n'));
  await (await chooser).setFiles({ name: 'big.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByRole('list', { name: 'Attached files' })).toContainText('big.csv');
  await page.keyboard.press('Escape');
  await explorer.run(
    "CREATE TABLE coast.big (k int, c int, v text, PRIMARY KEY (k, c)); COPY coast.big FROM 'big.csv';",
  );
}

test('a million rows in one partition', async ({ explorer, page }) => {
  await load(explorer, (i) => `1,${i},v${i}`);
  await withoutLongTasks(page, async () => {
    const rows = explorer.region('Clustering order');
    await explorer.run('CONSISTENCY ALL; SELECT * FROM coast.big WHERE k = 1 AND c > 700000;');
    await expect(rows).toContainText('v700001');
    await expectSmooth('scrolling the rows', rows, 8);
    await expectSmooth('dragging the scroll bar', rows, -20_000);
    await expectSmooth('scrolling the result', explorer.result, 40);
    await expectSmoothPlayback(explorer);
  });
});

test('a million partitions', async ({ explorer, page }) => {
  await load(explorer, (i) => `${i},0,v${i}`);
  await withoutLongTasks(page, async () => {
    await explorer.run('CONSISTENCY ALL; SELECT * FROM coast.big WHERE k = 5;');
    const partitions = await explorer.view('Partitions');
    await expect(partitions).toContainText('1,000,000 partitions');
    await expectSmooth('scrolling the partitions', partitions, 8);
    await expectSmoothPlayback(explorer);
  });
});

test('a hundred nodes of 256 tokens', async ({ explorer, page }) => {
  await withoutLongTasks(page, async () => {
    await explorer.run(':cluster 100 tokens=256\nSELECT * FROM coast.logbook;');
    await expect(explorer.region('Ring')).toContainText('n100');
    await expectSmoothPlayback(explorer);
  });
});
