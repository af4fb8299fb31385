import { expect, test } from './fixtures.ts';

const READ = "CONSISTENCY ALL; SELECT * FROM coast.logbook WHERE lighthouse = 'gull rock' LIMIT 2;";

test('stepping through a read moves its messages on the ring and lights the rows that were read', async ({
  explorer,
}) => {
  const [trace, ring, rows] = ['How it ran', 'Ring', 'Clustering order'].map((name) => explorer.region(name));
  await explorer.run(READ);
  await expect(trace).toContainText('Needs 3 of 3 replicas for ALL');
  await expect(ring.locator('.message.digest')).toHaveCount(2);
  await explorer.button('Next step').click();
  await expect(trace.getByRole('option', { selected: true })).toContainText("'gull rock'");
  await expect(ring.locator('.message')).toHaveCount(0);
  await expect(rows.getByText('read', { exact: true }).first()).toBeHidden();

  await trace.getByRole('option', { name: /for a digest/ }).click();
  await expect(ring.locator('.message circle').first()).toHaveCSS('animation-duration', '0.7s');
  await trace
    .getByRole('option', { name: /live rows/ })
    .first()
    .click();
  await expect(rows.locator('[data-phase="lit"] tr.touched')).toHaveCount(2);
  await explorer.expectAccessible();
  await trace.getByRole('listbox').press('Escape');
  await expect(trace.getByRole('option', { selected: true })).toHaveCount(0);
});

test('a trace plays, pauses, and ends on the request as a whole', async ({ explorer, page }) => {
  const trace = explorer.region('How it ran');
  await page.clock.install();
  await explorer.button('Play').click();
  await expect(trace).toContainText(/step [23] of/);
  await explorer.button('Pause').click();
  const pausedAt = await trace.getByRole('option', { selected: true }).innerText();
  await page.clock.runFor(3000);
  await expect(trace.getByRole('option', { selected: true })).toHaveText(pausedAt, { useInnerText: true });
  await trace.getByRole('listbox').press('End');
  await page.keyboard.press('Space');
  await expect(trace.getByRole('option', { selected: true })).toHaveCount(0);
  await expect(explorer.button('Play')).toBeVisible();
});

test('a timeout shows who stayed silent, without motion if the user wants none', async ({ explorer, page }) => {
  const ring = explorer.region('Ring');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const replicas = ring.getByRole('row', { name: /Replica:/ }).getByRole('rowheader');
  await expect(replicas).toHaveCount(3);
  const paused = (await replicas.allInnerTexts()).find((name) => name !== 'n1');
  await explorer.run(`:pause ${paused}\n${READ}`);
  await expect(ring.locator('.message.silence')).toHaveCount(1);
  await explorer
    .region('How it ran')
    .getByRole('option', { name: /for a digest/ })
    .click();
  await expect(ring.locator('.message circle').first()).toHaveCSS('animation-duration', '0s');
  await explorer.region('How it ran').getByRole('listbox').press('End');
  await expect(explorer.region('How it ran')).toContainText(`Hears nothing from ${paused}`);
});

test('a scan shows each stretch of the ring that it asks for', async ({ explorer }) => {
  await explorer.run('SELECT * FROM coast.logbook;');
  await explorer
    .region('How it ran')
    .getByRole('option', { name: /Finds the range/ })
    .first()
    .click();
  await expect(explorer.region('Ring').locator('.scanned')).toHaveCount(1);
});
