/** SQL's habits of writing. In Cassandra a write is blind: it names one row, reads nothing and cannot be rolled back. */
import { type Lesson, repair } from './scene.ts';

const UPSERT_WHY = 'An INSERT does not look for the row. It writes new cells, which win over older ones.';

const severalRows: Lesson = (scene) => {
  if (!scene.is(0, 'insert') || !scene.is(scene.at - 1, ') , (')) return undefined;
  const first = scene.until(0, 'values') + 1;
  const rows: string[] = [];
  let end = first - 1;
  do {
    const open = end + 1;
    end = scene.after(open);
    rows.push(scene.source(open, end));
  } while (scene.is(end, ', ('));
  const [head, tail] = [scene.source(0, first), scene.endsAt(end) ? '' : ` ${scene.source(end, scene.until(end))}`];
  return {
    message: 'An INSERT writes one row.',
    span: scene.span(scene.at + 1, end),
    why: 'Each row goes to the replicas of its own key, so there is nothing to gain by sending rows together.',
    repairs: repair('Write one INSERT for each row', ...rows.map((row) => `${head} ${row}${tail};`)),
  };
};

const noColumnList: Lesson = (scene) => {
  if (!scene.expects('json') || !scene.is(0, 'insert') || !scene.is(scene.at, 'values|set')) return undefined;
  return {
    message: 'An INSERT names its columns: INSERT INTO table (a, b) VALUES (1, 2).',
    why: 'A row stores only the cells that were written, each under its name. Columns have no fixed positions.',
  };
};

const upsert: Lesson = (scene) => {
  if (scene.is(0, 'upsert|replace|merge into')) {
    return {
      message: 'In CQL a plain INSERT already replaces a row.',
      why: UPSERT_WHY,
      repairs: repair('Use INSERT', scene.replace(0, 1, 'INSERT')),
    };
  }
  if (!scene.is(scene.at, 'on conflict|duplicate')) return undefined;
  const end = scene.until(scene.at);
  return {
    message: 'An INSERT never conflicts: it replaces the row, unless it says IF NOT EXISTS.',
    span: scene.span(scene.at, end),
    why: UPSERT_WHY,
    repairs: scene.is(end - 1, 'nothing')
      ? repair('Use IF NOT EXISTS', scene.replace(scene.at, end, 'IF NOT EXISTS'))
      : repair('Replace the row', scene.remove(scene.at, end)),
  };
};

const returning: Lesson = (scene) => {
  if (!scene.is(scene.at, 'returning')) return undefined;
  const repairs = repair('Leave out RETURNING', scene.remove(scene.at, scene.until(scene.at)));
  return { message: 'A write reads nothing, so it has nothing to return.', repairs };
};

const everyRow: Lesson = (scene) => {
  if (!scene.is(0, 'update|delete') || !scene.expects('where') || !scene.endsAt(scene.at)) return undefined;
  return {
    message: `${scene.source(0).toUpperCase()} needs a WHERE clause with the primary key.`,
    span: scene.span(0, scene.at),
    why: 'A write is sent to the replicas of one key. It cannot go looking for rows.',
    repairs: scene.is(0, 'delete from')
      ? repair('Empty the whole table with TRUNCATE', scene.replace(0, 2, 'TRUNCATE'))
      : [],
  };
};

const readClauseInWrite: Lesson = (scene) => {
  if (!scene.is(0, 'update|delete') || !scene.is(scene.at, 'allow|limit|order') || !scene.expects(';'))
    return undefined;
  return {
    message: 'Only a SELECT can filter, sort or limit. A write names its rows by their primary key.',
    span: scene.span(scene.at, scene.until(scene.at)),
  };
};

const consistency: Lesson = (scene) => {
  const using = scene.near('using consistency', 1);
  if (using === undefined) return undefined;
  const level = scene.source(using + 2).toUpperCase();
  return {
    message: `A statement no longer carries its consistency level. The driver sets it, or in cqlsh the command CONSISTENCY ${level}.`,
    span: scene.span(using, using + 3),
    repairs: repair(
      'Leave it out',
      scene.is(using + 3, 'and') ? scene.remove(using + 1, using + 4) : scene.remove(using, using + 3),
    ),
  };
};

const misplacedUsing: Lesson = (scene) => {
  const { at } = scene;
  const place = { update: ['before SET', 'set'], delete: ['before WHERE', 'where'], insert: ['at the end', ';'] };
  const verb = (['update', 'delete', 'insert'] as const).find((word) => scene.is(0, word));
  const isUsing = scene.is(at, 'using ttl|timestamp');
  const using = isUsing ? at : scene.until(0, 'using');
  if (!verb || !(isUsing || (verb === 'insert' && scene.is(at, 'if') && using < at))) return undefined;
  if (scene.until(0, 'using') < using) {
    return {
      message: 'TTL and TIMESTAMP share one USING, joined by AND.',
      repairs: repair('Use AND', scene.replace(at, at + 1, 'AND')),
    };
  }
  const end = using + (scene.is(using + 3, 'and ttl|timestamp') ? 6 : 3);
  const target = scene.until(0, place[verb][1]);
  const clause = scene.source(using, end);
  const parts =
    target < using
      ? [
          scene.source(0, target),
          clause,
          scene.source(target, using),
          ...(scene.endsAt(end) ? [] : [scene.source(end, scene.until(end))]),
        ]
      : [scene.source(0, using), scene.source(end, target), clause];
  return {
    message: `In ${verb.toUpperCase()}, USING comes ${place[verb][0]}.`,
    span: scene.span(using, end),
    repairs: repair(`Move it ${place[verb][0].replace('at', 'to')}`, `${parts.join(' ')};`),
  };
};

const computedAssignment: Lesson = (scene) => {
  if (!scene.is(0, 'update') || !scene.expects('+') || !scene.expects('-')) return undefined;
  return {
    message: 'A column can only be added to or taken from, and only if it is a counter or a collection.',
    why: 'A write does not read the row, so it cannot compute from what is there. Read the value first, then write the result.',
  };
};

const transaction: Lesson = (scene) => {
  const begins = scene.is(0, 'begin|start transaction|work') || (scene.is(0, 'begin') && scene.endsAt(1));
  if (!begins && !scene.is(0, 'commit|rollback|savepoint')) return undefined;
  return {
    message: 'CQL has no transactions to commit or roll back. Each write takes effect as it arrives.',
    span: scene.span(0, scene.until(0)),
    why: 'Replicas take writes without locks. BEGIN BATCH … APPLY BATCH makes several writes all happen, and IF makes one conditional.',
  };
};

const insideBatch: Lesson = (scene) => {
  if (!scene.expects('apply') || !scene.is(scene.at, 'select|create|alter|drop|truncate|use|begin')) return undefined;
  return { message: 'A batch holds only INSERT, UPDATE and DELETE, and ends with APPLY BATCH.' };
};

const wrongCondition: Lesson = (scene) => {
  if (!scene.is(scene.at - 1, 'if')) return undefined;
  if (scene.is(0, 'insert'))
    return { message: 'The only condition of an INSERT is IF NOT EXISTS. For others, use UPDATE.' };
  if (!scene.is(0, 'update|delete') || !scene.is(scene.at, 'not exists')) return undefined;
  return { message: 'IF NOT EXISTS is only for INSERT.', span: scene.span(scene.at - 1, scene.at + 2) };
};

const loggedBatch: Lesson = (scene) =>
  scene.is(0, 'begin logged')
    ? {
        message: 'A batch is logged unless it says otherwise, so there is no word LOGGED.',
        repairs: repair('Leave it out', scene.remove(1)),
      }
    : undefined;

export const WRITE_LESSONS: readonly Lesson[] = [
  wrongCondition,
  loggedBatch,
  severalRows,
  noColumnList,
  upsert,
  returning,
  everyRow,
  readClauseInWrite,
  consistency,
  misplacedUsing,
  computedAssignment,
  transaction,
  insideBatch,
];
