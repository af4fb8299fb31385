import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { Explorer, expect, test } from './fixtures.ts';

const lessonFile = (id: string): string => readFileSync(`public/lessons/${id}.yaml`, 'utf8');

class Learner extends Explorer {
  readonly lesson: Locator = this.region('Lesson');
  readonly lessons: Locator = this.page.getByRole('list', { name: 'Lessons' });
  readonly verdict: Locator = this.page.getByRole('note', { name: 'Verdict' }).last();

  static async at(page: Page, address: string): Promise<Learner> {
    await page.goto(`./${address}`);
    return new Learner(page);
  }

  async predict(choice: string | RegExp): Promise<void> {
    await this.page.getByRole('radio', { name: choice }).check();
    await this.button('Run it and see').click();
    await expect(this.button('Go to the task')).toBeVisible();
  }

  async answer(script: string): Promise<void> {
    await this.write(script);
    await this.button('Run all').click();
    await this.button('Check my work').click();
  }

  async upload(button: string, files: Record<string, string>): Promise<void> {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(button).click();
    const chosen = Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    }));
    await (await chooser).setFiles(chosen);
  }

  async downloaded(button: string): Promise<string> {
    const download = this.page.waitForEvent('download');
    await this.button(button).click();
    return readFileSync(await (await download).path(), 'utf8');
  }
}

test('a lesson is predicted, failed, passed, reset and handed in, and leaves the workspace alone', async ({
  explorer,
  page,
}) => {
  const learner = new Learner(page);
  await page.getByRole('link', { name: 'Learn' }).click();
  await expect(learner.lessons.getByRole('listitem')).toHaveCount(36);
  await learner.expectAccessible();

  await learner.lessons.getByRole('link', { name: 'INSERT does not check for duplicates' }).click();
  await learner.lesson.getByRole('button', { name: 'primary key' }).click();
  await expect(page.getByRole('dialog', { name: 'Primary key' })).toContainText('names exactly one row');
  await page.keyboard.press('Escape');
  await learner.predict(/refused as a duplicate/);
  await expect(learner.lesson).toContainText('Not this time.');
  await learner.expectRows(['kit | Kit Moreau']);
  await expect(learner.region('Cell versions')).toContainText('Kit Osei');

  await learner.button('Go to the task').click();
  await learner.answer("INSERT INTO handles (handle, owner) VALUES ('jo', 'Jo Berg');");
  await expect(learner.verdict).toContainText('End it with IF NOT EXISTS');
  await learner.expectAccessible();
  await learner.answer("insert into handles (owner, handle) values ('Jo Berg', 'jo') if not exists;");
  await expect(learner.lesson.getByRole('link', { name: /^Next:/ })).toBeVisible();

  await page.reload();
  await learner.predict(/takes the handle/);
  await learner.button('Go to the task').click();
  await expect(learner.editor).toContainText('if not exists');
  await learner.button('Check my work').click();
  await expect(learner.verdict).toContainText('Choose Run all');

  await learner.button('Reset the lesson').click();
  await expect(learner.button('Run it and see')).toBeDisabled();
  await learner.write('SELECT * FROM handles;');
  await learner.button('Run all').click();
  await learner.expectRows(['kit | Kit Osei']);

  await page.getByRole('link', { name: 'Explore' }).click();
  await expect(explorer.region('Schema')).toContainText('logbook');
  await expect(explorer.region('Schema')).not.toContainText('forum');
  await expect(explorer.editor).toContainText('gull rock');

  await page.getByRole('link', { name: 'Learn' }).click();
  await page.reload();
  await expect(learner.lessons.getByRole('link', { name: /duplicates ?, finished/ })).toBeVisible();
  await page.getByRole('textbox', { name: 'Your name' }).fill('Zoë');
  const mine = await learner.downloaded('Export');
  const other = mine.replace('Zoë', '=Al').replace('"done": 1', '"done": 0');
  await learner.upload('Open a class’s progress files', { 'a.json': mine, 'b.json': other, 'notes.txt': 'hello' });
  await expect(page.getByRole('alert')).toContainText('notes.txt was not opened');
  await expect(learner.region('Class').getByRole('row')).toHaveText([/Learner/, /=Al.*0 of 1/, /Zoë.*done/]);
  expect(await learner.downloaded('Save as CSV')).toMatch(/"'=Al",[\d-]+,0,0,2,0,0 of 1\r\nZoë,[\d-]+,1,0,2,0,done/);
  await learner.expectAccessible();
});

test('a teacher’s lesson opens from a file and then from its link, and its text stays inert', async ({
  page,
  baseURL,
}) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const learner = await Learner.at(page, '#learn');
  const markup = '<img src="planted.png" onerror="document.title=1"> ![x](planted.png) [press](javascript:void(0))';
  const mine = lessonFile('nulls').replace('text: |', `text: |\n  Look: ${markup}\n`);
  await learner.upload('Open a lesson file', { 'mine.yaml': mine.replace('answer: 2', 'answer: 9') });
  await expect(page.getByRole('alert')).toContainText(/Line \d+: prediction › answer must number a choice/);

  await learner.upload('Open a lesson file', { 'mine.yaml': mine });
  await expect(learner.lesson).toContainText('<img src="planted.png"');
  await page.reload();
  await learner.predict(/stores more/);
  await expect(learner.lesson).toContainText('You were right.');
  await expect(learner.lesson.locator('article').locator('img, a')).toHaveCount(0);
  expect(requests.filter((url) => url.includes('planted') || !url.startsWith(baseURL as string))).toEqual([]);

  await page.goto(page.url().slice(0, -20));
  await expect(page.getByRole('alert')).toContainText('The lesson could not be opened');

  await page.getByRole('link', { name: 'All lessons' }).click();
  const slow = ':generate contacts 5m\n  '.repeat(20);
  await learner.upload('Open a lesson file', { 'slow.yaml': mine.replace('INSERT INTO', `${slow}INSERT INTO`) });
  await expect(learner.storage).toHaveText('Not kept');
  await page.getByRole('link', { name: 'Cancel' }).click();
  await expect(learner.storage).toHaveText('Saved');
});

test('a design is scored, on a phone in the dark', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: 'dark' });
  const learner = await Learner.at(page, '#learn/design-sensors');
  await learner.button('Check my work').click();
  await expect(learner.verdict).toContainText('50 out of 100');
  await learner.expectAccessible();
  await learner.button('Show a solution').click();
  await expect(learner.editor).toContainText('readings_by_sensor');
  await learner.button('Run all').click();
  await learner.button('Check my work').click();
  await expect(learner.verdict).toContainText('100 out of 100');
  expect(await page.locator('.stack').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

for (const [id, choice, shown] of [
  ['hbase-deletes', 'Brook End.', 'value=Brook End'],
  ['column-families', '10, 2, 9.', 'name=10'],
]) {
  test(`${id} runs in its own shell`, async ({ page }) => {
    const learner = await Learner.at(page, `#learn/${id}`);
    await learner.predict(choice);
    await expect(learner.result).toContainText(shown);
  });
}
