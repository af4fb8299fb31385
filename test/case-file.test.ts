import { expect, it } from 'vitest';
import { parseCases, sameAnswer } from './case-file.ts';

it('reads statements, their continuations and answers, and directives', () => {
  const source =
    '## One\n# A comment.\n> SELECT k\n|   FROM t;\nk int\n1\n@ wait 3\n@ page 2\n\n## Two\n> X;\n! syntax\n';
  expect(parseCases(source, 'f').map(({ title, steps }) => [title, steps])).toEqual([
    [
      'One',
      [
        { kind: 'statement', line: 3, text: 'SELECT k\n  FROM t;', expected: ['k int', '1'] },
        { kind: 'wait', seconds: 3 },
        { kind: 'page', size: 2 },
      ],
    ],
    ['Two', [{ kind: 'statement', line: 11, text: 'X;', expected: ['! syntax'] }]],
  ]);
});

it('refuses an answer that follows no statement', () => {
  expect(() => parseCases('## One\nk int\n', 'f')).toThrow('f:2');
});

it.each([
  [['k int', '*'], ['k int', '7'], true],
  [['k int', '1'], ['k int', '2'], false],
  [['k int', '1'], ['k int', '1', '1'], false],
  [['k int | v int', '* | 1'], ['k int | v int', '5 | 2'], false],
  [['ttl(v) int', '58'], ['ttl(v) int', '60'], true],
  [['ttl(v) int', '57'], ['ttl(v) int', '60'], false],
  [['ttl(v) int', 'null'], ['ttl(v) int', '1'], false],
  [['(a=*, b=1)'], ['(a=77, b=1)'], true],
  [['(a=*, b=1)'], ['(a=77, b=2)'], false],
  [['! invalid'], ['! syntax'], false],
  [['! error'], ['! syntax'], true],
  [['! error'], ['(a fault in Ringside)'], false],
  [['! invalid'], [], false],
])('matching %j with %j gives %s', (expected, actual, same) => {
  expect(sameAnswer(expected, actual)).toBe(same);
});
