import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { CatalogTable } from '../../engine/index.ts';
import { layOutDiagram } from './chebotko.ts';

function table(name: string, types: string[]): CatalogTable {
  const columns = types.map((type, at) => ({
    name: `c${at}`,
    type,
    kind: at === 0 ? ('partition_key' as const) : ('regular' as const),
    descending: false,
  }));
  return { name, cql: name, columns, indexes: [{ name: 'i', cql: 'i', kind: 'sai', column: 'c1' }] };
}

it('marks columns as Chebotko does', () => {
  const types = [
    'int',
    'list<int>',
    'frozen<set<int>>',
    'map<int, int>',
    'frozen<place>',
    'frozen<tuple<int>>',
    'counter',
  ];
  const [{ lines }] = layOutDiagram([table('t', types)], ['place'], [], 800).boxes;
  const written = lines.map(({ text, marks }) => [text, ...marks.map((mark) => mark.text)].join(' '));
  expect(written).toEqual(['c0 K', '[c1] IDX', '{c2}', '<c3>', '*c4*', '(c5)', 'c6 ++']);
});

it('draws every table and query once, with no table over another, whatever follows what', () => {
  const queries = fc.array(fc.tuple(fc.nat(7), fc.option(fc.nat(11), { nil: undefined })), { maxLength: 12 });
  const law = fc.property(
    fc.array(fc.nat(9), { minLength: 8, maxLength: 8 }),
    queries,
    fc.nat(1500),
    (sizes, drawn, room) => {
      const tables = sizes.map((size, at) => table(`t${at}`, Array(size + 1).fill('text')));
      const arrows = drawn.map(([at, after], id) => ({ id, label: `Q${id}`, table: `t${at}`, after }));
      const { boxes, width, height } = layOutDiagram(tables, [], arrows, room);
      expect(boxes).toHaveLength(tables.length);
      expect(boxes.flatMap(({ entries, link }) => [...entries, ...(link ? [link.query] : [])])).toHaveLength(
        arrows.length,
      );
      for (const a of boxes) {
        expect(a.x > 0 && a.y > 0 && a.x + a.width < width && a.y + a.height < height).toBe(true);
        const overlapping = boxes.filter(
          (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
        );
        expect(overlapping).toHaveLength(1);
      }
    },
  );
  fc.assert(law, { seed: 3 });
});
