import { expect, test } from './fixtures.ts';

test('the HBase sample is drawn in every view, survives a reload, and can be undone', async ({ explorer, page }) => {
  await page.getByRole('tab', { name: 'HBase shell' }).click();
  await expect(explorer.editor).toContainText("create 'buoys'");
  await explorer.button('Run all').click();
  await expect(explorer.result).toContainText('value=3.3');
  await explorer.saved();

  const versions = explorer.region('Cell versions').locator('tbody tr');
  await expect(versions).toHaveText([
    /^DeleteHides/,
    /^99Hidden by a marker/,
    /^3\.3.*What get returnsMemStore/,
    /^2\.7Kept/,
    /^2\.4Kept.*HFile/,
    /^1\.9Past the limit of 3 versions/,
  ]);
  await expect(explorer.region('Clustering order').getByRole('row', { name: /north#skua/ })).toContainText('thin');
  await expect(explorer.region('How it ran')).toContainText('Passes over 1 delete marker, 1 deleted cell');
  await explorer.expectAccessible();

  await explorer.button('Flush').click();
  await explorer.button('Major compact').click();
  await expect(versions).toHaveText([/^3\.3.*HFile/, /^2\.7/, /^2\.4/]);
  await explorer.button('Undo').click();
  await expect(versions).toHaveCount(5);
  await explorer.saved();

  await page.reload();
  await expect(page.getByRole('tab', { name: 'HBase shell' })).toHaveAttribute('aria-selected', 'true');
  await expect(versions).toHaveCount(5);
  await expect(await explorer.view('Inside a node')).toContainText(/GZ: about \d+ B \(estimate\)/);
  await explorer.expectAccessible();

  const [schema, ring] = [explorer.region('Schema'), explorer.region('Ring')];
  await schema.getByRole('treeitem', { name: 'by_time' }).click();
  await expect(ring).toContainText('Hot region');
  await schema.getByRole('treeitem', { name: 'salted' }).click();
  await expect(ring).toContainText('the busiest region took 25%');
  await explorer.run("count 'salted'");
  await expect(explorer.result).toContainText('240 row(s)');

  await schema.getByRole('treeitem', { name: /^lighthouses/ }).click();
  await expect(ring.getByRole('list', { name: 'Regions' })).toBeHidden();
});

test('the HBase tab completes names, mends a pasted session, and cancels a loop', async ({ explorer, page }) => {
  await page.getByRole('tab', { name: 'HBase shell' }).click();
  await expect(explorer.editor).toContainText('buoys');
  await explorer.run('hbase(main):001:0> create ‘pets’, ‘d’\nCreated table pets\nTook 0.5 seconds');
  await expect(explorer.result).toContainText('Curly quotes were read as straight ones');

  await explorer.write("scan 'p");
  await page.keyboard.press('Control+Space');
  await expect(page.getByRole('option', { name: /pets/ })).toBeVisible();

  await explorer.write("i = 0; loop { put 'pets', i += 1, 'd:n', i; count 'pets' }");
  await explorer.button('Run all').click();
  await explorer.result.getByRole('button', { name: 'Cancel' }).click();
  await expect(explorer.result).toContainText('The loop was stopped after');

  await explorer.run("drop 'pets'");
  await explorer.result.getByRole('button', { name: "Run disable 'pets' first" }).click();
  await expect(explorer.result).toContainText('Dropped table pets');
});
