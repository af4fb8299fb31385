import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tokenize } from './lexer.ts';

const spell = (text) => tokenize(text).map((token) => `${token.kind} ${token.text}`);

it('folds words, and unwraps strings and quoted names', () => {
  expect(spell(`Select "A""b" 'it''s' $$a'b$$`)).toEqual(['word select', 'quoted A"b', "string it's", "string a'b"]);
});

it('takes the longest literal that fits', () => {
  expect(spell('1 -1 1. 1e3 1h30m -P1DT2H 0xCAFE 1..2 P1DX 5b6962dd-3f90-4c93-8f61-eabfa4a803e2')).toEqual([
    'integer 1',
    'integer -1',
    'float 1.',
    'float 1e3',
    'duration 1h30m',
    'duration -P1DT2H',
    'hex 0xCAFE',
    'integer 1',
    'symbol ..',
    'integer 2',
    'word p1dx',
    'uuid 5b6962dd-3f90-4c93-8f61-eabfa4a803e2',
  ]);
});

it('keeps comments, and makes tokens of what it cannot read', () => {
  expect(spell("-- a;\n/* b */ 🙂 'c")).toEqual(['comment -- a;', 'comment  b ', 'stray 🙂', "unclosed '"]);
});

it('accounts for every character of any text, in order', () => {
  const piece = fc.oneof(fc.constantFrom(...'\'"$-/*.1eP \n'), fc.string({ unit: 'binary', maxLength: 2 }));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      let offset = 0;
      for (const { start, end } of tokenize(text)) {
        expect(text.slice(offset, start)).toMatch(/^[ \t\r\n]*$/);
        expect(end).toBeGreaterThan(start);
        expect(start).toBeGreaterThanOrEqual(offset);
        offset = end;
      }
      expect(text.slice(offset)).toMatch(/^[ \t\r\n]*$/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
