import { expect, it } from 'vitest';
import { strokeAt } from './highlight.ts';

function colours(text: string) {
  const painted: string[] = [];
  let open = '';
  for (const line of text.split('\n')) {
    for (let at = 0; at < line.length; ) {
      const stroke = strokeAt(line, at, open);
      if (stroke.colour) painted.push(`${stroke.colour} ${line.slice(at, stroke.end).trim()}`);
      ({ end: at, open } = stroke);
    }
  }
  return painted;
}

it('keeps a UUID and a duration whole', () => {
  const uuid = 'a23e4567-e89b-12d3-a456-426614174000';
  expect(colours(`${uuid} 1h30m`)).toEqual([`literal ${uuid}`, 'literal 1h30m']);
});

it('carries strings and comments across lines', () => {
  expect(colours("'a\nit''s' /* b\nselect */ select $$c;\nd$$")).toEqual([
    "string 'a",
    "string it''s'",
    'comment /* b',
    'comment select */',
    'keyword select',
    'string $$c;',
    'string d$$',
  ]);
});

it('tells a word’s uses apart', () => {
  expect(colours('SET set<int> type TYPE now()')).toEqual([
    'keyword SET',
    'type set',
    'type int',
    'name type',
    'keyword TYPE',
    'function now',
  ]);
});
