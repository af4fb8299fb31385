import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Stage } from './stage.ts';

const page = readFileSync(new URL('../../docs/cluster.md', import.meta.url), 'utf8');
const [setUp, ...recipes] = Array.from(
  page.matchAll(/^##+ (.*)\n[^#`]*(?:`[^`]+`[^#`]*)*```sql\n([^`]*)```/gm),
  ([, title, script]) => ({ title, script }),
);

it('finds every recipe of the manual', () => {
  expect(recipes).toHaveLength(page.split('\n```sql').length - 2);
});

it.each(recipes)('the manual stages $title', ({ script }) => {
  new Stage().play(setUp.script).play(script.replaceAll(' -- ', ' => '));
});
