/** What SQL can ask and CQL cannot. Nearly all of it would need rows that lie on other nodes. */
import { isName } from '../cursor.ts';
import { replaceSpan } from '../edit.ts';
import { opensValue } from '../parse-terms.ts';
import { type Lesson, type Repair, repair, type Scene } from './scene.ts';

const LATER_CLAUSES = 'group|order|per|limit|allow|if|primary';
const JOIN_WORDS = 'join|inner|left|right|full|cross|natural';
const JOIN_WHY =
  'Each table is spread over the ring by its own key, so matching rows lie on different nodes. Store what a query needs together in one table, or read one table and then the other.';

function tableEnd(scene: Scene, start: number): number {
  return start + (scene.is(start + 1, '.') ? 3 : 1);
}

/** Whether the grammar is stuck straight after the table of a SELECT. */
function isAfterTable(scene: Scene): boolean {
  return scene.is(0, 'select') && scene.at === tableEnd(scene, scene.until(1, 'from') + 1);
}

const join: Lesson = (scene) => {
  if (!isAfterTable(scene)) return undefined;
  const first = [0, 1, 2].map((skip) => scene.at + skip).find((index) => scene.is(index, `${JOIN_WORDS}|,`));
  if (first === undefined) return undefined;
  const keyword = scene.is(first, ',') ? first : scene.until(first, 'join');
  const tables = [scene.until(1, 'from') + 1, keyword + 1].map((start) => scene.source(start, tableEnd(scene, start)));
  return {
    message: 'CQL has no joins. A query reads one table.',
    span: scene.span(first, keyword + 1),
    why: JOIN_WHY,
    repairs: repair('Read each table by itself', ...tables.map((table) => `SELECT * FROM ${table};`)),
  };
};

const subquery: Lesson = (scene) => {
  const start = scene.is(scene.at, '( select') ? scene.at + 1 : scene.at;
  const nested = scene.is(start - 1, '( select');
  // After a whole INSERT, a SELECT is only the next statement.
  const feedsInsert = scene.is(start, 'select') && scene.is(0, 'insert') && !scene.expected.includes(';');
  if (!nested && !feedsInsert) return undefined;
  const end = scene.until(start);
  return {
    message: 'CQL has no sub-queries. Run this one first, and put its results in the next statement.',
    span: scene.span(start, end),
    why: 'The coordinator picks the nodes to ask from the values in the statement, before it has read anything.',
    repairs: repair('Run the inner query', `${scene.source(start, end)};`),
  };
};

const union: Lesson = (scene) => {
  const { at } = scene;
  if (!scene.is(at, 'union|intersect|except')) return undefined;
  const second = scene.until(at, 'select');
  return {
    message: `CQL has no ${scene.source(at).toUpperCase()}. Run the queries one by one, and combine their rows yourself.`,
    repairs: repair('Run both queries', `${scene.source(0, at)};`, `${scene.source(second, scene.until(second))};`),
  };
};

const or: Lesson = (scene) => {
  if (!scene.is(scene.at, 'or') || !(scene.expects('and') || scene.expects(')'))) return undefined;
  const advice = {
    message: 'CQL has no OR. Conditions are joined only by AND; for several values of one column, use IN.',
    why: 'A query names partitions and one run of rows in each. The two sides of an OR could lie anywhere.',
  };
  const where = scene.until(0, 'where');
  if (where > scene.at || scene.until(0, 'if') < scene.at) return advice;
  const open = scene.tokens.findLastIndex(
    (_, index) => index < scene.at && scene.is(index, '(') && scene.after(index) > scene.at,
  );
  const start = Math.max(open, where) + 1;
  const end = scene.until(start, LATER_CLAUSES);
  const inPlace = (condition: string): string =>
    open === -1 ? scene.replace(start, end, condition) : scene.replace(open, end + 1, condition);
  const sides: [number, number][] = [];
  for (let from = start; from < end; from = sides[sides.length - 1][1] + 1)
    sides.push([from, Math.min(scene.until(from, 'or'), end)]);
  const column = scene.token(start).text;
  const sameColumn = sides.every(
    ([from, to]) => scene.token(from).text === column && scene.is(from + 1, '=') && scene.until(from, 'and|or') >= to,
  );
  const values = sides.map(([from, to]) => scene.source(from + 2, to)).join(', ');
  const finished = (text: string): string => text.replace(/;?\s*$/, ';');
  return {
    ...advice,
    repairs: [
      ...(sameColumn ? repair('Use IN', inPlace(`${scene.source(start)} IN (${values})`)) : []),
      ...repair(
        'Run one statement for each side',
        ...sides.map(([from, to]) => finished(inPlace(scene.source(from, to)))),
      ),
    ],
  };
};

/** Offers the statement without the condition that holds the stuck token, for a SELECT only. */
function withoutCondition(scene: Scene): Repair[] {
  const where = scene.until(0, 'where');
  if (!scene.is(0, 'select') || where > scene.at) return [];
  let from = where;
  while (scene.until(from + 1, 'and') < scene.at) from = scene.until(from + 1, 'and');
  const to = scene.until(from + 1, `and|${LATER_CLAUSES}`);
  const edited = from === where && scene.is(to, 'and') ? scene.remove(from + 1, to + 1) : scene.remove(from, to);
  return repair('Leave out this condition, and test the rows yourself', edited);
}

const negation: Lesson = (scene) => {
  const { at } = scene;
  const isNot = scene.is(at, 'not') && (scene.expects('token') || scene.expects('in'));
  if (!isNot && !scene.is(at - 1, '< >')) return undefined;
  return {
    message: `CQL has no ${isNot ? 'NOT' : '<>'}. A condition says which rows to read, not which to skip.`,
    span: isNot ? undefined : scene.span(at - 1, at + 1),
    why: 'Rows are found by hashing or sorting their keys. Everything but one value is the whole table.',
    repairs:
      scene.until(0, 'if') < at && !isNot
        ? repair('Use !=', scene.replace(at - 1, at + 1, '!='))
        : withoutCondition(scene),
  };
};

const isNull: Lesson = (scene) => {
  if (!scene.is(scene.at - 1, 'is null')) return undefined;
  return {
    message: 'CQL cannot search for null.',
    span: scene.span(scene.at - 1, scene.at + 1),
    why: 'A null is a cell that is not there, so no key or index leads to it.',
    repairs: withoutCondition(scene),
  };
};

const between: Lesson = (scene) => {
  const { at } = scene;
  if (!scene.is(at, 'between') || !scene.expects('<=')) return undefined;
  const and = scene.until(at, 'and');
  const range = `>= ${scene.source(at + 1, and)} AND ${scene.source(at - 1)} <=`;
  return {
    message: 'Cassandra 5.0 has no BETWEEN. Give the two ends of the range.',
    repairs: repair('Use >= and <=', scene.replace(at, and + 1, range)),
  };
};

const expressionOnTheLeft: Lesson = (scene) => {
  if (!scene.expects('contains') || !scene.is(scene.at, '(|+|-|*|/|%|.')) return undefined;
  const qualifier =
    scene.is(scene.at, '.') &&
    scene.token(scene.at - 1).text === scene.token(tableEnd(scene, scene.until(1, 'from') + 1) - 1).text;
  if (qualifier) {
    const span = scene.span(scene.at - 1, scene.at + 1);
    return {
      message: "A column is named without its table's name.",
      span,
      repairs: repair("Remove the table's name", scene.replace(scene.at - 1, scene.at + 1, '')),
    };
  }
  return {
    message: 'The left side of a condition is a whole column, or token() of the partition key.',
    span: scene.span(scene.at - 1, scene.until(scene.at, '=|<|>|<=|>=|!=|in')),
    why: 'Rows are hashed and sorted by the stored value. To search by something worked out from it, store that as a column.',
  };
};

const offset: Lesson = (scene) => {
  const { at } = scene;
  const commaForm = scene.is(at - 2, 'limit _ ,');
  if (!commaForm && !scene.is(at, 'offset')) return undefined;
  const [from, to] = commaForm ? [at - 1, at + 1] : [at, at + 2];
  return {
    message:
      'CQL cannot skip rows by number. Ask for the rows after the last key that you saw, or let the driver page.',
    span: scene.span(from, to),
    why: 'Nothing records where the nth row is, so every skipped row would still be read.',
    repairs: repair('Start from the first row', scene.remove(from, to)),
  };
};

const top: Lesson = (scene) => {
  if (!scene.is(0, 'select top') || scene.at !== 2) return undefined;
  const edited = `SELECT ${scene.source(3, scene.until(3))} LIMIT ${scene.source(2)};`;
  return { message: 'CQL has LIMIT in place of TOP.', span: scene.span(1, 3), repairs: repair('Use LIMIT', edited) };
};

const having: Lesson = (scene) => {
  if (!scene.is(scene.at, 'having')) return undefined;
  const edited = scene.remove(scene.at, scene.until(scene.at, 'order|per|limit|allow'));
  return {
    message: 'CQL has no HAVING. Read the groups, and test them yourself.',
    repairs: repair('Leave out HAVING', edited),
  };
};

const CLAUSES = ['where', 'group', 'order', 'per', 'limit', 'allow'];

const clauseOrder: Lesson = (scene) => {
  if (!scene.is(0, 'select') || !scene.expects(';') || !scene.is(scene.at, CLAUSES.join('|'))) return undefined;
  const first = scene.until(scene.until(1, 'from') + 2, CLAUSES.join('|'));
  const clauses: { rank: number; text: string }[] = [];
  let from = first;
  while (scene.is(from, CLAUSES.join('|'))) {
    const to = scene.until(from + (scene.is(from, 'per') ? 3 : 1), CLAUSES.join('|'));
    clauses.push({ rank: CLAUSES.indexOf(scene.token(from).text), text: scene.source(from, to) });
    from = to;
  }
  if (new Set(clauses.map(({ rank }) => rank)).size < clauses.length) return { message: 'This clause is given twice.' };
  const sorted = clauses.toSorted((a, b) => a.rank - b.rank).map(({ text }) => text);
  return {
    message: 'The clauses come in this order: WHERE, GROUP BY, ORDER BY, PER PARTITION LIMIT, LIMIT, ALLOW FILTERING.',
    repairs: repair('Put them in order', scene.replace(first, from, sorted.join(' '))),
  };
};

const noTable: Lesson = (scene) => {
  if (!scene.is(0, 'select') || !scene.expects('from') || !scene.endsAt(scene.at)) return undefined;
  return {
    message: 'A SELECT needs FROM and a table. To work out a value, select it from system.local, which has one row.',
    repairs: repair('Add FROM system.local', scene.insert(scene.at, ' FROM system.local')),
  };
};

const tableAlias: Lesson = (scene) => {
  const alias = scene.is(scene.at, 'as') ? scene.at + 1 : scene.at;
  const followed = scene.endsAt(alias + 1) || scene.is(alias + 1, CLAUSES.join('|'));
  if (!isAfterTable(scene) || !isName(scene.token(alias)) || !followed) return undefined;
  const { text } = scene.token(alias);
  const edited = scene.tokens.reduceRight((rest, token, index) => {
    const qualifies = token.text === text && scene.is(index + 1, '.') && !scene.is(index - 1, 'from');
    if (qualifies) return replaceSpan(rest, scene.span(index, index + 2), '');
    return index === alias ? replaceSpan(rest, { start: scene.token(scene.at - 1).end, end: token.end }, '') : rest;
  }, scene.text);
  return {
    message: 'A table takes no alias, because a query reads only one.',
    span: scene.span(scene.at, alias + 1),
    repairs: repair('Remove the alias', edited),
  };
};

const selectList: Lesson = (scene) => {
  const { at } = scene;
  if (scene.is(at - 2, '( distinct')) {
    return {
      message: 'DISTINCT cannot go inside a function. SELECT DISTINCT lists partition keys.',
      span: scene.span(at - 1),
      why: 'Partitions are distinct as they are stored. Any other value would need all rows gathered in one place.',
    };
  }
  if (scene.is(at - 1, '( * )')) return { message: 'Only count takes *. Name a column.' };
  if (scene.is(0, 'select * ,')) return { message: '* stands alone. To select more, list every column.' };
  if (scene.is(at - 1, '. *')) {
    return {
      message: 'A query reads one table, so * needs no name before it.',
      repairs: repair('Use *', scene.replace(at - 2, at + 1, '*')),
    };
  }
  const start = scene.near('case', 2);
  if (start === undefined || !scene.is(scene.until(start, 'when'), 'when')) return undefined;
  return { message: 'CQL has no CASE. Select the column, and decide in the application.', span: scene.span(start) };
};

const valueOnTheLeft: Lesson = (scene) =>
  scene.expects('token') && scene.token().kind !== 'string' && opensValue(scene.token())
    ? { message: 'A condition has a column on its left and a value on its right.' }
    : undefined;

export const QUERY_LESSONS: readonly Lesson[] = [
  selectList,
  valueOnTheLeft,
  join,
  subquery,
  union,
  or,
  negation,
  isNull,
  between,
  expressionOnTheLeft,
  offset,
  top,
  having,
  clauseOrder,
  noTable,
  tableAlias,
];
