import { closest } from '../../cql/names.ts';
import { invalid } from '../../errors.ts';
import type { CommandOutput } from '../outcome.ts';
import { atEnd, parseCommand, takeToken } from './syntax.ts';
import { inColumns } from './table.ts';

type Topic = readonly [usage: string, meaning: string];

export const COMMAND_HELP = {
  CLEAR: ['CLEAR', 'Clears the screen. CLS does the same.'],
  CONSISTENCY: [
    'CONSISTENCY [ANY | ONE | TWO | THREE | QUORUM | ALL | LOCAL_ONE | LOCAL_QUORUM | EACH_QUORUM | SERIAL | LOCAL_SERIAL]',
    'Shows or sets how many replicas must answer each later read and write.',
  ],
  COPY: [
    "COPY table [(column, …)] FROM 'file' | FROM STDIN | TO 'file' | TO STDOUT [WITH option = value [AND …]]",
    `Imports or exports CSV. Without a column list, fields go in the order of SELECT *. Rows from STDIN end at a line "\\.".
Both ways: HEADER, DELIMITER, QUOTE, ESCAPE, NULL, BOOLSTYLE, DATETIMEFORMAT, DECIMALSEP, THOUSANDSSEP
FROM: SKIPROWS, SKIPCOLS, MAXROWS, TTL, ERRFILE, MAXPARSEERRORS, MAXINSERTERRORS, ENCODING
TO: FLOATPRECISION, DOUBLEPRECISION, BEGINTOKEN, ENDTOKEN`,
  ],
  DESCRIBE: [
    'DESCRIBE KEYSPACES | TABLES | TYPES | CLUSTER | SCHEMA | [KEYSPACE | TABLE | TYPE | INDEX | MATERIALIZED VIEW] name',
    'Lists names, or prints the CQL that would create something again. DESC is short for it.',
  ],
  EXIT: ['EXIT', 'Ends the shell or the script. QUIT does the same.'],
  EXPAND: ['EXPAND [ON | OFF]', 'Prints each row as a block, with a line for each column.'],
  HELP: ['HELP [topic]', 'Explains a command or a statement.'],
  PAGING: [
    'PAGING [ON | OFF | rows]',
    'Fetches results a page at a time. Only without paging can ORDER BY sort rows from several partitions.',
  ],
  SERIAL: [
    'SERIAL CONSISTENCY [SERIAL | LOCAL_SERIAL]',
    'Shows or sets whether conditional writes agree across all data centres, or only within the local one.',
  ],
  SHOW: [
    'SHOW VERSION | HOST | REPLICAS token [keyspace] | SESSION id',
    'Prints the versions, the coordinator, the nodes that hold a token, or an earlier trace.',
  ],
  SOURCE: ["SOURCE 'file'", 'Runs a script. Its USE and its settings last only until it ends.'],
  TRACING: ['TRACING [ON | OFF]', 'Prints what each node did for every later statement.'],
} as const satisfies Record<string, Topic>;

const CQL_HELP: Readonly<Record<string, Topic>> = {
  ALTER_KEYSPACE: [
    'ALTER KEYSPACE name WITH replication = {…}',
    'Changes the replicas. New ones are empty until a repair.',
  ],
  ALTER_TABLE: [
    'ALTER TABLE table ADD column type | DROP column | RENAME key_column TO name | WITH option = value',
    'Changes a table. The primary key decides where rows lie, so it cannot change.',
  ],
  ALTER_TYPE: ['ALTER TYPE name ADD field type | RENAME field TO name', 'Changes a user type.'],
  BATCH: [
    'BEGIN [UNLOGGED | COUNTER] BATCH [USING TIMESTAMP n] write; … APPLY BATCH',
    'Sends writes together. If any write of a logged batch is applied, in the end all are.',
  ],
  CREATE_INDEX: [
    "CREATE INDEX [IF NOT EXISTS] [name] ON table (column | KEYS(column) | ENTRIES(column)) [USING 'sai']",
    'Has each node index its own rows by a column.',
  ],
  CREATE_KEYSPACE: [
    "CREATE KEYSPACE [IF NOT EXISTS] name WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 3}",
    'Makes a home for tables, and says how many copies of their rows to keep.',
  ],
  CREATE_MATERIALIZED_VIEW: [
    'CREATE MATERIALIZED VIEW name AS SELECT … FROM table WHERE key IS NOT NULL AND … PRIMARY KEY (…)',
    'Keeps a copy of a table under another primary key.',
  ],
  CREATE_TABLE: [
    'CREATE TABLE [IF NOT EXISTS] name (column type [STATIC], …, PRIMARY KEY ((partition key), clustering columns)) [WITH …]',
    'The partition key chooses the nodes. The clustering columns sort the rows within a partition.',
  ],
  CREATE_TYPE: [
    'CREATE TYPE [IF NOT EXISTS] name (field type, …)',
    'Names a group of fields that one column can hold.',
  ],
  DELETE: [
    'DELETE [column, …] FROM table [USING TIMESTAMP n] WHERE key = value AND … [IF EXISTS | IF condition]',
    'Writes a tombstone over cells, a row, a range of rows or a partition.',
  ],
  DROP: [
    'DROP KEYSPACE | TABLE | TYPE | INDEX | MATERIALIZED VIEW [IF EXISTS] name',
    'Removes something, with its data.',
  ],
  INSERT: [
    "INSERT INTO table (column, …) VALUES (value, …) | JSON '{…}' [IF NOT EXISTS] [USING TTL n AND TIMESTAMP n]",
    'Writes a row, over any that has the same primary key.',
  ],
  SELECT: [
    'SELECT [JSON] [DISTINCT] … FROM table [WHERE …] [GROUP BY …] [ORDER BY …] [PER PARTITION LIMIT n] [LIMIT n] [ALLOW FILTERING]',
    'Reads rows. It is quick when WHERE gives the whole partition key.',
  ],
  TRUNCATE: ['TRUNCATE table', 'Removes every row, on every node.'],
  TYPES: [
    'ascii bigint blob boolean counter date decimal double duration float inet int smallint text time timestamp timeuuid tinyint uuid varint',
    'These combine in list<t>, set<t>, map<k, v>, tuple<t, …>, vector<t, n> and frozen<t>.',
  ],
  UPDATE: [
    'UPDATE table [USING TTL n AND TIMESTAMP n] SET column = value, … WHERE key = value AND … [IF EXISTS | IF condition]',
    'Writes cells, whether or not the row exists.',
  ],
  USE: ['USE keyspace', 'Chooses the keyspace of later names that do not give one.'],
};

const TOPICS = new Map<string, Topic>([...Object.entries(COMMAND_HELP), ...Object.entries(CQL_HELP)]);
const SYNONYMS = new Map(
  Object.entries({ CLS: 'CLEAR', DESC: 'DESCRIBE', QUIT: 'EXIT', BEGIN: 'BATCH', APPLY: 'BATCH' }),
);

function contents(): string {
  return [
    `Shell commands:\n${inColumns(Object.keys(COMMAND_HELP))}`,
    `CQL:\n${inColumns(Object.keys(CQL_HELP))}`,
    "HELP and one of these names explains it. :help lists Ringside's own commands, and nodetool help lists nodetool's.",
  ].join('\n\n');
}

export function help(text: string): CommandOutput {
  const words = parseCommand(text, COMMAND_HELP.HELP[0], (cursor) => {
    const taken: string[] = [];
    while (!atEnd(cursor)) taken.push(takeToken(cursor, 'word').text);
    return taken;
  });
  if (words.length === 0) return { output: contents(), notices: [] };
  const name = words.join('_').toUpperCase();
  const [first] = name.split('_');
  const topic = TOPICS.get(SYNONYMS.get(name) ?? name) ?? TOPICS.get(first);
  if (topic) return { output: topic.join('\n\n'), notices: [] };
  const meant = closest(name, TOPICS.keys());
  throw invalid(`There is no help on ${name}. HELP alone lists the topics.`, {
    fixes: meant ? [{ title: `Read about ${meant}`, statement: `HELP ${meant}` }] : [],
  });
}
