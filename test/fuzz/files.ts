/** Slipped data files, through COPY FROM and through the survey and preview that the page's import starts with. */
import { planImport } from '../../engine/service/import-plan.ts';
import { TestShell } from '../test-shell.ts';
import type { Target } from './round.ts';

const TABLE = `CREATE TYPE u (a text, n varint);
CREATE TABLE t (k int, c text, s boolean STATIC, at timestamp, d date, ti time, de decimal, du duration, ip inet, id uuid,
  l list<double>, m map<text, frozen<u>>, tu tuple<int, blob>, ve vector<float, 2>, PRIMARY KEY (k, c));
INSERT INTO t (k, c, s, at, d, ti, de, du, ip, id, l, m, tu, ve) VALUES (1, 'a,"b"', true, '2024-01-02 03:04', '2024-01-02',
  '03:04:05', 1234.5, 1h2m, '10.0.0.1', 123e4567-e89b-42d3-a456-426614174000, [1.5], {'x': {a: '=', n: 1}}, (1, 0xff), [1, 2]);
INSERT INTO t (k, c) VALUES (2, 'two
lines');`;
const FORMATS = ['csv', 'spreadsheet', 'json', 'jsonl'];
const OPTIONS = [
  '',
  " AND DATETIMEFORMAT = '%d/%m/%Y'",
  " AND DECIMALSEP = ',' AND THOUSANDSSEP = ' '",
  " AND ENCODING = 'utf-16'",
];
const LOOSE = 'Report;;\r\n\r\nId;Day;Sum\r\n1;01/02/2024 9:05 PM;1.234,50\r\n2;13/02/2024;NA\r\n';
const FILES_PER_ROUND = 10;

export const fileTarget: Target = (round) => {
  const { chance } = round;
  const test = TestShell.with(TABLE);
  const format = chance.pick(FORMATS);
  const options = `FORMAT = '${format}'${format === 'csv' ? ' AND HEADER = true' : ''}`;
  test.run(`COPY t TO 'f' WITH ${options};`);
  const exported = test.files.get('f') as string;
  for (let i = 0; i < FILES_PER_ROUND; i++) {
    const text = chance.mutate(chance.below(5) ? exported : LOOSE, exported);
    const encoded = new TextEncoder().encode(text);
    const bytes = chance.below(8) ? encoded : chance.mutateBytes(encoded);
    const input = new TextDecoder().decode(bytes);
    test.files.set('f', bytes);
    round.attempt(
      input,
      () => test.run(`COPY t FROM 'f' WITH ${options}${chance.pick(['', '', chance.pick(OPTIONS)])};`).error,
    );
    round.attempt(input, () => {
      const isNew = chance.below(2) === 0;
      const key = [{ field: chance.below(3), kind: 'partition_key' as const }];
      const request = { file: 'f', settings: {}, keyspace: 'k', table: isNew ? 'fresh' : 't', isNew, choices: {}, key };
      const { problem } = planImport(test.shell.session.cluster, bytes, request);
      return problem === undefined ? null : { code: 'invalid', message: problem };
    });
  }
};
