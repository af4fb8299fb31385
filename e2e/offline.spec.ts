import { appendFileSync, cpSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { site } from '../playwright.config.ts';
import { Explorer, expect, test } from './fixtures.ts';

const COUNT = 'SELECT count(*) FROM coast.lighthouses;';

test.use({ serviceWorkers: 'allow' });

test('after one visit the app updates without losing work, runs with its host gone, and asks no other', async ({
  page,
  context,
}, info) => {
  const folder = info.outputPath('site');
  cpSync(`${site}/app`, `${folder}/course/week 1`, { recursive: true });
  const host = createServer(sirv(folder, { dev: true }));
  await new Promise<void>((listening) => host.listen(0, '127.0.0.1', listening));
  const origin = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
  const origins = new Set<string>();
  context.on('request', (request) => origins.add(new URL(request.url()).origin));

  const explorer = new Explorer(page);
  await page.goto(`${origin}/course/week 1/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, { timeout: 60_000 });
  await explorer.run("INSERT INTO coast.lighthouses (name) VALUES ('kept');");
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

  const other = await context.newPage();
  await other.goto(page.url());
  await new Explorer(other).saved();
  appendFileSync(`${folder}/course/week 1/sw.js`, '\n// The next version.');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([page.waitForEvent('load'), other.waitForEvent('load'), explorer.button('Update').click()]);
  await other.close();

  host.close();
  host.closeAllConnections();
  await page.goto(`${origin}/course/week 1/?from=a-bookmark`);
  await expect(explorer.editor).toContainText('kept');
  await explorer.run(COUNT);
  await explorer.expectRows(['13']);
  await explorer.choose(/^Workspace /, 'New from sample');
  await page.getByRole('list', { name: 'Samples' }).getByRole('button').first().click();
  await expect(explorer.result).toContainText('3 rows');
  expect([...origins]).toEqual([origin]);
});

test.describe('the page', () => {
  test.use({ serviceWorkers: 'block' });

  test('runs no script that is written into it', async ({ explorer, consoleErrors }) => {
    const refused = await explorer.page.evaluate(
      () =>
        new Promise((resolve) => {
          addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
          addEventListener('ran', () => resolve('nothing'));
          document.body.append(
            Object.assign(document.createElement('script'), { text: "dispatchEvent(new Event('ran'))" }),
          );
        }),
    );
    expect(refused).toBe('script-src-elem');
    await expect.poll(() => consoleErrors).toEqual([expect.stringContaining('Content Security Policy')]);
    consoleErrors.length = 0;
  });

  test('asks the browser to keep its storage once the user has run something', async ({ explorer, page }) => {
    await page.addInitScript(() => {
      navigator.storage.persist = async () => Reflect.set(window, 'asked', true);
    });
    await page.reload();
    await explorer.run(COUNT);
    expect(await page.evaluate(() => Reflect.get(window, 'asked'))).toBe(true);
  });
});
