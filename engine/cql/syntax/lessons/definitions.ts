/** SQL's habits of defining things. Constraints are missing from CQL because a write never reads. */

import { SQL_TYPES } from '../keywords.ts';
import { EXAMPLE_REPLICATION } from './examples.ts';
import { type Lesson, repair, type Scene } from './scene.ts';

const NEW_TABLE_WHY =
  'The key decides which nodes hold each row and how rows are sorted on disk. Create another table, and copy the rows to it.';
const REFERENCE_WHY = 'The other row lies on other nodes, and a write does not wait to read it.';

function definesColumns(scene: Scene): boolean {
  return scene.is(0, 'create|alter table|columnfamily|type');
}

const database: Lesson = (scene) => {
  if (!scene.is(0, 'create|alter|drop|use database|schema') || scene.at > 2) return undefined;
  const edited = scene.is(0, 'use') ? scene.remove(1) : scene.replace(1, 2, 'KEYSPACE');
  return {
    message: 'Cassandra keeps tables in keyspaces, not in databases or schemas.',
    span: scene.span(1),
    repairs: repair('Use a keyspace', edited),
  };
};

const replication: Lesson = (scene) => {
  if (!scene.is(0, 'create keyspace')) return undefined;
  const old = scene.is(scene.at - 1, 'strategy_options :');
  if (!old && !(scene.expects('with') && scene.endsAt(scene.at))) return undefined;
  const clause = `WITH replication = ${EXAMPLE_REPLICATION}`;
  return {
    message: old
      ? 'Since CQL 3 the strategy and its options go in one map, called replication.'
      : 'A keyspace needs WITH replication.',
    why: 'It says how many copies of each partition to keep, and how to choose their nodes.',
    repairs: repair(
      'Keep one copy',
      old ? scene.replace(scene.until(0, 'with'), scene.until(0), clause) : scene.insert(scene.at, ` ${clause}`),
    ),
  };
};

const show: Lesson = (scene) => {
  if (!scene.is(0, 'show')) return undefined;
  const end = scene.until(0);
  const aboutTable = scene.is(1, 'columns|fields|index|indexes from|in') || scene.is(1, 'create table');
  const subject = aboutTable
    ? `TABLE ${scene.source(3, end)}`
    : scene.is(1, 'databases|schemas|keyspaces')
      ? 'KEYSPACES'
      : 'TABLES';
  return {
    message: 'CQL shows the schema with DESCRIBE.',
    span: scene.span(0, end),
    repairs: repair(`Use DESCRIBE ${subject}`, `DESCRIBE ${subject};`),
  };
};

const explainPlan: Lesson = (scene) =>
  scene.is(0, 'explain')
    ? {
        message: 'CQL has no EXPLAIN. In cqlsh, TRACING ON shows how each statement ran.',
        repairs: repair('Run the statement', scene.replace(0, 1, '').trimStart()),
      }
    : undefined;

/** The words that start a column's constraint, what to say, and why. */
const CONSTRAINTS: readonly (readonly [pattern: string, message: string, why: string])[] = [
  [
    'not null',
    'CQL has no NOT NULL. Only the columns of the primary key are required.',
    'A row is whatever cells have been written under its key, perhaps at different times.',
  ],
  [
    'null',
    'A column takes no NULL: any column outside the primary key may be missing.',
    'A row stores only the cells that were written.',
  ],
  [
    'auto_increment|autoincrement|identity|generated',
    'CQL cannot number rows. Use a uuid or timeuuid key, filled by uuid() or now().',
    'Any node can take a write without asking the others, so none knows the next number.',
  ],
  [
    'unique',
    'CQL has no UNIQUE. Only the primary key is unique; make the value the key of a table, and insert with IF NOT EXISTS.',
    'A duplicate could lie on any node, and a write reads nothing.',
  ],
  [
    'default',
    'A column has no DEFAULT. Give the value in the INSERT.',
    'A write cannot tell a new row from an old one, so it would not know when to fill the default in.',
  ],
  [
    'check',
    'Cassandra 5.0 has no CHECK. The application checks its own values.',
    'A write may carry only some of the cells of a row, and reads none of the others.',
  ],
  ['references', 'CQL has no foreign keys.', REFERENCE_WHY],
  ['unsigned|precision|varying', 'A type in CQL is one word.', 'Each type has one fixed way of being stored.'],
];
const CONSTRAINT_WORDS = 'not|auto_increment|autoincrement|unique|default|check|references|primary|static|,';

const columnConstraint: Lesson = (scene) => {
  if (!definesColumns(scene) || !(scene.expects(',') || scene.expects('static'))) return undefined;
  const found = CONSTRAINTS.find(([pattern]) => scene.is(scene.at, pattern));
  if (!found) return undefined;
  const end = scene.until(scene.at + 1, CONSTRAINT_WORDS);
  const title = `Leave out ${scene.source(scene.at, end)}`;
  return {
    message: found[1],
    why: found[2],
    span: scene.span(scene.at, end),
    repairs: repair(title, scene.remove(scene.at, end)),
  };
};

const tableConstraint: Lesson = (scene) => {
  const comma = scene.near(', foreign|constraint|unique|index|key|check', 3);
  if (!definesColumns(scene) || comma === undefined) return undefined;
  const [start, end] = [comma + 1, scene.until(comma + 1, ',')];
  if (scene.until(start, '(') >= end || scene.is(start + 1, 'varchar|char|decimal')) return undefined;
  if (scene.is(start, 'constraint _ primary')) {
    return {
      message: 'A primary key has no name.',
      span: scene.span(start, start + 2),
      repairs: repair('Leave out the name', scene.remove(start, start + 2)),
    };
  }
  const word = scene.is(start, 'constraint') ? start + 2 : start;
  const [, message, why] = scene.is(word, 'foreign')
    ? ['', 'CQL has no foreign keys.', REFERENCE_WHY]
    : (CONSTRAINTS.find(([pattern]) => scene.is(word, pattern)) ?? [
        '',
        'An index is made by its own statement, CREATE INDEX.',
      ]);
  return { message, why, span: scene.span(start, end), repairs: repair('Leave it out', scene.remove(comma, end)) };
};

const sizedType: Lesson = (scene) => {
  const { at } = scene;
  if (!definesColumns(scene) || !scene.expects('static') || !scene.is(at, '(|[')) return undefined;
  if (scene.is(at - 1, 'key')) return undefined;
  const end = scene.after(at);
  const written = scene.source(at - 1);
  const type = SQL_TYPES.get(written.toLowerCase()) ?? written;
  const span = scene.span(at - 1, end);
  if (scene.is(at, '[')) {
    return {
      message: `An array is written list<${type}>.`,
      span,
      repairs: repair(`Use list<${type}>`, scene.replace(at - 1, end, `list<${type}>`)),
    };
  }
  return {
    message: 'A type in CQL takes no size.',
    span,
    why: 'A cell stores its own length, so no room is set aside for it.',
    repairs: repair(`Use ${type}`, scene.replace(at - 1, end, type)),
  };
};

const tableSuffix: Lesson = (scene) => {
  const { at } = scene;
  if (!scene.is(0, 'create table')) return undefined;
  if (scene.is(at, 'as|like') && scene.expects('(')) {
    return {
      message: 'A table cannot be made from a query or another table. Declare its columns and its key.',
      why: 'Its key decides where every row goes, so it has to be chosen.',
    };
  }
  if (scene.is(at, 'asc|desc') && scene.expects(')')) {
    const edited = `${scene.source(0, at)}${scene.source(at + 1, scene.until(0))} WITH CLUSTERING ORDER BY (${scene.source(at - 1, at + 1)});`;
    return {
      message: 'The direction of a clustering column goes in WITH CLUSTERING ORDER BY.',
      repairs: repair('Move it there', edited),
    };
  }
  if (!scene.is(at, 'engine|default|charset') || !scene.expects('with')) return undefined;
  return {
    message: 'These are options of another database.',
    span: scene.span(at, scene.until(at)),
    repairs: repair('Leave them out', scene.remove(at, scene.until(at))),
  };
};

const otherObject: Lesson = (scene) => {
  if (scene.is(0, 'create unique index')) {
    return {
      message: 'An index cannot enforce that values are unique.',
      why: 'Each node indexes only its own rows, so none of them sees every value.',
      repairs: repair('Make an ordinary index', scene.remove(1)),
    };
  }
  if (scene.is(0, 'create|drop view')) {
    return {
      message: 'CQL has only materialized views, which are stored and have a PRIMARY KEY of their own.',
      repairs: repair('Add MATERIALIZED', scene.insert(1, ' MATERIALIZED')),
    };
  }
  if (!scene.is(0, 'drop index') || !scene.is(scene.at, 'on')) return undefined;
  const repairs = repair('Leave out the table', scene.remove(scene.at, scene.until(scene.at)));
  return { message: "An index's name is unique in its keyspace, so DROP INDEX names no table.", repairs };
};

const alteration: Lesson = (scene) => {
  if (!scene.is(0, 'alter')) return undefined;
  const { at } = scene;
  const key = scene.near('primary key', 1) ?? scene.near('clustering order', 1);
  if (key !== undefined) {
    return {
      message: "A table's primary key and clustering order can never be changed.",
      span: scene.span(key, key + 2),
      why: NEW_TABLE_WHY,
    };
  }
  if (scene.is(at - 1, 'rename to'))
    return { message: 'Keyspaces, tables and types cannot be renamed.', span: scene.span(at - 1, at + 1) };
  if (scene.is(1, 'type') && scene.is(at, 'drop')) {
    return {
      message: 'A field cannot be dropped from a user type.',
      why: 'Stored values hold their fields by position, so the later ones would shift.',
    };
  }
  if (scene.is(at, 'modify|change')) {
    return {
      message: "A column's type cannot be changed. Add a new column instead.",
      why: 'SSTables are never edited, so the cells already written would keep their old bytes.',
    };
  }
  const verb = scene.near('add|drop|rename|alter column', 3);
  if (verb !== undefined) {
    return {
      message: 'ALTER TABLE takes no word COLUMN.',
      span: scene.span(verb + 1),
      repairs: repair('Leave out COLUMN', scene.remove(verb + 1)),
    };
  }
  const first = scene.until(1, 'add|drop') + 1;
  if (!scene.is(at, ',') || first > at || !scene.is(1, 'table')) return undefined;
  const list = scene.source(first, scene.until(first)).replace(/,\s*(add|drop)\s+(column\s+)?/gi, ', ');
  return {
    message: 'Several columns go in parentheses.',
    repairs: repair('Add parentheses', scene.replace(first, scene.until(first), `(${list})`)),
  };
};

const wordOrder: Lesson = (scene) => {
  const { at } = scene;
  if (scene.is(0, 'create|drop') && scene.is(at, 'if')) {
    const end = scene.until(at, 'exists') + 1;
    const name = scene.is(at - 2, '.') ? at - 3 : at - 1;
    const edited = scene.replace(name, end, `${scene.source(at, end)} ${scene.source(name, at)}`);
    return {
      message: `${scene.source(at, end)} comes before the name.`,
      span: scene.span(at, end),
      repairs: repair('Move it', edited),
    };
  }
  if (!definesColumns(scene) || !scene.is(at - 2, 'static') || !scene.expects('static')) return undefined;
  const end = scene.until(at, ',');
  const repairs = repair('Move it', scene.replace(at - 2, end, `${scene.source(at - 1, end)} STATIC`));
  return { message: "STATIC comes after the column's type.", span: scene.span(at - 2), repairs };
};

export const DEFINITION_LESSONS: readonly Lesson[] = [
  wordOrder,
  database,
  replication,
  show,
  explainPlan,
  tableConstraint,
  columnConstraint,
  sizedType,
  tableSuffix,
  otherObject,
  alteration,
];
