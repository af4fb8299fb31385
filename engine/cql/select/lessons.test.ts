import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Sandbox } from '../../../test/run-case.ts';
import { Refusal } from '../../errors.ts';

function sales() {
  const sandbox = new Sandbox();
  sandbox.ask(`CREATE TABLE sales (shop text, year int, day int, seq int, total int, note text, photo blob,
    tags set<text>, "Paid by" text, look vector<float, 2>, boss text STATIC, PRIMARY KEY ((shop, year), day, seq))
    WITH CLUSTERING ORDER BY (day DESC, seq ASC)`);
  sandbox.ask("INSERT INTO sales (shop, year, day, seq, total) VALUES ('east', 2024, 1, 1, 40)");
  return sandbox;
}

function refusalOf(sandbox, text) {
  try {
    sandbox.ask(text);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Runs a fix on a fresh database, and gives the answer to its last statement. */
function run({ statement }) {
  const sandbox = sales();
  return statement
    .split(/;\n/)
    .map((each) => sandbox.ask(each))
    .at(-1);
}

const KEY = "shop = 'east' AND year = 2024";

describe('a refused query', () => {
  it.each([
    // The clause, the words at fault, part of the explanation, and how each fix's title starts.
    ['WHERE day = 1', 'day = 1', 'token of shop and year together', 'Give Create Index Add'],
    ["WHERE shop = 'east'", "shop = 'east'", 'without year', 'Give Create Index Add'],
    ["WHERE shop = 'east' AND year > 2020", 'year > 2020', 'values of year land far apart', 'Create Index Add'],
    ['WHERE total = 40', 'total = 40', 'every row of the table', 'Create Index Add'],
    [`WHERE ${KEY} AND total > 4`, 'total > 4', 'every row that the key selects', 'Create Index Add'],
    [`WHERE ${KEY} AND seq = 1`, 'seq = 1', 'starts again at each value of day', 'Give Create Index Add'],
    [`WHERE ${KEY} AND day > 0 AND seq < 9`, 'seq < 9', 'scattered along that run', 'Index Add'],
    ["WHERE tags CONTAINS 'a'", "tags CONTAINS 'a'", 'a value of tags', 'Index Add'],
    ["WHERE note LIKE '%a'", "note LIKE '%a'", 'terms of such an index', 'Index'],
    ['ORDER BY day', 'ORDER BY day', 'within a partition, not across the table', 'Give Drop'],
    [`WHERE ${KEY} ORDER BY total DESC`, 'total DESC', 'by day descending, then by seq', 'Drop Create'],
    [`WHERE ${KEY} ORDER BY seq`, 'seq', 'starts again at each value of day', 'Give Order Drop Create'],
    [`WHERE ${KEY} ORDER BY day, seq`, 'seq', 'forwards or backwards', 'Order Drop Create'],
    ['GROUP BY total', 'total', 'stored side by side', 'Group Create'],
    ['GROUP BY shop', 'GROUP BY shop', 'the same shop and year', 'Group Create'],
    ['ORDER BY look ANN OF [1, 2] LIMIT 1', 'look ANN OF [1, 2]', 'Only the index', 'Index'],
  ])('%s points at the fault, explains it and offers fixes that run', (clause, fault, why, titles) => {
    const text = `SELECT * FROM sales ${clause};`;
    const { code, lesson } = refusalOf(sales(), text);
    expect(code).toBe('invalid');
    expect(text.slice(lesson.span.start, lesson.span.end)).toBe(fault);
    expect(lesson.why).toContain(why);
    expect(lesson.fixes.map(({ title }) => title.split(' ')[0]).join(' ')).toBe(titles);
    for (const fix of lesson.fixes) expect(run(fix)[0]).toContain('total int');
  });

  it('is offered the key of a partition that exists', () => {
    const [giveKey] = refusalOf(sales(), 'SELECT total FROM sales WHERE day = 1').lesson.fixes;
    expect(run(giveKey)).toEqual(['total int', '40']);
  });

  it('is offered a table keyed by what it gives, sorted by what it ranges over, and still unique', () => {
    const { fixes } = refusalOf(sales(), "SELECT * FROM sales WHERE note = 'a' AND total > 1").lesson;
    expect(fixes[0].statement).toContain('PRIMARY KEY (note, total, shop, year, day, seq)');
  });

  it('is told what ALLOW FILTERING would cost', () => {
    const cost = (where) => refusalOf(sales(), `SELECT * FROM sales WHERE ${where}`).lesson.fixes.at(-1).title;
    expect(cost('total = 1')).toContain('every partition');
    expect(cost(`${KEY} AND total = 1`)).toContain('whole partition');
    expect(cost(`${KEY} AND day > 1 AND total = 1`)).toContain('whole slice');
  });

  it('is never offered a fix that is itself refused', () => {
    const relations = [
      ...["shop = 'east'", 'year IN (1, 2)', 'day > 1', 'seq = 1', 'total <= 3', "note > 'a'", 'photo = 0x01'],
      ...["tags CONTAINS 'a'", `"Paid by" = 'a'`, "boss = 'a'", 'look = [1, 2]', 'token(shop, year) > 0'],
    ];
    const endings = ['', 'ORDER BY seq DESC', 'ORDER BY note', 'GROUP BY day', 'ORDER BY look ANN OF [1, 2] LIMIT 2'];
    const sandbox = sales();
    let fixesRun = 0;
    fc.assert(
      fc.property(
        fc.shuffledSubarray(relations, { minLength: 1, maxLength: 3 }),
        fc.constantFrom(...endings),
        (where, ending) => {
          const refusal = refusalOf(sandbox, `SELECT * FROM sales WHERE ${where.join(' AND ')} ${ending}`);
          for (const fix of refusal?.lesson.fixes ?? []) {
            expect(run(fix)[0]).toContain('total int');
            fixesRun++;
          }
        },
      ),
      { seed: 1, numRuns: 300 },
    );
    expect(fixesRun).toBeGreaterThan(100);
  });
});

describe('a refused write', () => {
  it.each([
    ['DELETE FROM sales WHERE total = 40', 'total = 40'],
    ["DELETE FROM sales WHERE shop = 'east'", "shop = 'east'"],
    [`DELETE FROM sales WHERE ${KEY} AND seq = 1`, 'seq = 1'],
    [`UPDATE sales SET total = 0 WHERE ${KEY} AND day > 0`, 'day > 0'],
  ])('%s is offered the read that lists the keys', (text, fault) => {
    const { lesson } = refusalOf(sales(), text);
    expect(text.slice(lesson.span.start, lesson.span.end)).toBe(fault);
    expect(lesson.fixes.map(run)).toEqual([['shop text | year int | day int | seq int', "'east' | 2024 | 1 | 1"]]);
  });
});

it('names what is new about a table that it offers', () => {
  const titles = (clause) =>
    refusalOf(sales(), `SELECT * FROM sales ${clause}`)
      .lesson.fixes.map(({ title }) => title)
      .join();
  expect(titles(`WHERE ${KEY} ORDER BY total`)).toContain('Create a table sorted by total');
  expect(titles('WHERE total = 40')).toContain('Create a table partitioned by total');
});
