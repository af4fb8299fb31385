import { expect, test } from './fixtures.ts';

test('super columns are drawn as maps, survive a reload, and are rows in CQL', async ({ explorer, page }) => {
  await page.getByRole('tab', { name: 'cassandra-cli' }).click();
  await expect(explorer.editor).toContainText('create keyspace Apiary');
  await explorer.button('Run all').click();
  await expect(explorer.result).toContainText('super_column=05-09');
  await explorer.saved();

  const order = explorer.region('Clustering order');
  const subcolumns = (name: string) => order.getByRole('group', { name: `Super column ${name}` }).getByRole('button');
  await expect(subcolumns('05-09')).toHaveText(['brood 6 frames', 'queen seen']);
  await expect(subcolumns('06-02')).toHaveText(['honey 14 kg', /^mites .*tombstone/]);
  await explorer.expectAccessible();

  await explorer.run("set Inspections['clover']['05-09']['queen'] = 'marked';");
  await expect(explorer.region('Cell versions').locator('tbody tr')).toHaveText([/marked/, /seen/]);

  const metadata = '[{column_name: queen, validation_class: AsciiType}]';
  await explorer.run(`update column family Inspections with column_metadata = ${metadata};
    del Inspections['clover']['05-09'];`);
  await expect(order.getByRole('group', { name: 'Super column 05-09' })).toContainText('tombstone');
  await explorer.button('Undo').click();
  await expect(order.getByRole('group', { name: 'Super column 05-09' })).not.toContainText('tombstone');
  await explorer.saved();
  await page.reload();
  await expect(subcolumns('05-09')).toHaveText(['brood 6 frames', 'queen marked']);
  await expect(subcolumns('04-18')).toHaveText([/^feed syrup/, 'queen not seen', 'stores low']);

  await explorer.run("use Apiary; get Hives['linden'];");
  await expect(explorer.result).toContainText('name=temper, value=wear gloves');

  await page.getByRole('tab', { name: 'CQL', exact: true }).click();
  await explorer.run(`SELECT * FROM "Apiary"."Inspections" WHERE key = 'heather';`);
  await explorer.expectRows(['heather | 06-02 | new']);
});

test('the cassandra-cli tab completes attributes, and mends a mistake', async ({ explorer, page }) => {
  await page.getByRole('tab', { name: 'cassandra-cli' }).click();
  await expect(explorer.editor).toContainText('Apiary');
  await explorer.write('create column family pets with rows_');
  await page.keyboard.press('Control+Space');
  await expect(page.getByRole('option', { name: /rows_cached/ })).toBeVisible();

  await explorer.run('[default@unknown] create keyspace zoo; use zoo; create column family pets; get pets[‘rex’];');
  await explorer.result.getByRole('button', { name: /utf8/ }).click();
  await expect(explorer.result).toContainText('Returned 0 results.');
});
