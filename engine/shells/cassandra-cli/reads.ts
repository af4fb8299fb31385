/** get, count and list. */

import type { Request } from '../../cluster/request.ts';
import { replaceSpan, textOf } from '../../cql/syntax/edit.ts';
import { invalid, Refusal } from '../../errors.ts';
import type { Token } from '../../ring/model.ts';
import type { Index } from '../../schema/model.ts';
import type { TokenSpan } from '../../storage/read/scan.ts';
import { toHex, type Value } from '../../values/index.ts';
import type { Reply } from '../outcome.ts';
import { count as counted } from '../words.ts';
import type { Condition, Literal, StatementOf } from './ast.ts';
import { type Client, type Lens, valueType } from './client.ts';
import { Family, type ThriftColumn } from './family.ts';
import { BYTES, type Marshal, UTF8 } from './marshal.ts';
import { printColumn, printColumns, printRows, replyTo } from './print.ts';
import { type RowQuery, readRows, type ThriftRow } from './rows.ts';
import { evaluate, evaluateName, type Place, placeOf, typeNamed, wholeNumber } from './terms.ts';

const DEFAULT_GET_COLUMNS = 1_000_000;
const DEFAULT_LIST_ROWS = 100;
const DEFAULT_LIST_COLUMNS = 100;
const NO_ROW: ThriftRow = { key: null, supers: [], columns: [] };

function readRow(
  client: Client,
  request: Request,
  lens: Lens,
  { key, superName, name }: Place,
  limit: number,
): ThriftRow {
  // No row can be written under part of a composite key.
  const partitions = key.includes(null) ? [] : [key];
  const query: RowQuery = { partitions, superName, name, rowLimit: 2, columnLimit: limit, reversed: false };
  return readRows(client.session.cluster, request, lens.family, query)[0] ?? NO_ROW;
}

export function get(client: Client, { path, as, limit }: StatementOf<'get'>): Reply {
  const lens = client.lens(path.family);
  const place = placeOf(client, lens, path);
  const most = limit ? wholeNumber(limit, 'A limit', 1) : DEFAULT_GET_COLUMNS;
  const shown = as && typeNamed(client, as, 'reads');
  const request = client.request();
  const row = readRow(client, request, lens, place, place.name === undefined ? most : 1);
  if (place.name === undefined) {
    if (shown) request.notices.push('As in cassandra-cli, as works only when get names a single column.');
    const found = row.supers.length + row.columns.length;
    const summary = counted(found, row.supers.length > 0 ? 'super column' : 'column');
    return replyTo(request, `${printColumns(lens, row)}Returned ${found} results.`, summary);
  }
  if (row.columns.length === 0) return replyTo(request, 'Value was not found', '0 columns');
  const output = `=> ${printColumn(lens, row.columns[0], shown)}`;
  if (shown) lens.remembered.set(lens.family.identify(place.name), shown);
  return replyTo(request, output, '1 column');
}

export function count(client: Client, { path }: StatementOf<'count'>): Reply {
  const lens = client.lens(path.family);
  const request = client.request();
  if (path.key.kind === 'string' && path.key.text === '') return replyTo(request, '0 cells', '0 cells');
  const names = path.names.slice(0, lens.supers ? 1 : 0);
  if (names.length < path.names.length)
    request.notices.push('As in cassandra-cli, count takes no notice of the name of a single column.');
  const { supers, columns } = readRow(client, request, lens, placeOf(client, lens, { ...path, names }), Infinity);
  const output = `${supers.length + columns.length} cells`;
  return replyTo(request, output, output);
}

function listed(client: Client, request: Request, lens: Lens, query: RowQuery): Reply {
  const rows = readRows(client.session.cluster, request, lens.family, query);
  if (query.columnLimit > 0 && rows.some(({ supers, columns }) => supers.length + columns.length === 0)) {
    request.notices.push(
      'A key without columns is a deleted or expired row. It lists until a compaction after gc_grace.',
    );
  }
  return replyTo(request, printRows(lens, rows), counted(rows.length, 'row'));
}

/** Only `assume` types the ends of a range. Without it they are hex, whatever the keys' own type is. */
function tokenOf(client: Client, { family }: Lens, bound: Literal): Token {
  const type = client.assumed(family.table).keys ?? BYTES;
  try {
    return client.session.cluster.ring.partitioner.token(evaluate(client, bound, type, BYTES, 'bound') as Uint8Array);
  } catch (error) {
    if (!(error instanceof Refusal) || type !== BYTES) throw error;
    const hex = `'${toHex(UTF8.encode(bound.text))}'`;
    throw invalid(
      `${textOf(client.text, bound)} is not hex, which the ends of a range are until you assume a type for the keys.`,
      {
        span: bound,
        fixes: [
          {
            title: 'Assume that keys are text',
            statement: `assume ${family.table.name} keys as utf8;\n${client.text}`,
          },
          { title: `Use ${hex}`, statement: replaceSpan(client.text, bound, hex) },
        ],
      },
    );
  }
}

function spanOf(client: Client, request: Request, lens: Lens, { from, to }: StatementOf<'list'>): TokenSpan {
  if (to && !from) request.notices.push('As in cassandra-cli, a range with only an end starts at that key instead.');
  const [start, end] = (from ? [from, to] : [to]).map((bound) =>
    bound?.text ? { token: tokenOf(client, lens, bound), inclusive: true } : undefined,
  );
  if (!start || !end || start.token <= end.token) return { start, end };
  throw invalid(`The range starts at token ${start.token} and ends before that, at ${end.token}.`, {
    span: from && to && { start: from.start, end: to.end },
    why: 'Rows lie in the order of their tokens. Only ByteOrderedPartitioner makes that the order of their keys.',
  });
}

export function list(client: Client, statement: StatementOf<'list'>): Reply {
  const { family, limit, columns, reversed } = statement;
  const lens = client.lens(family);
  const rowLimit = limit ? wholeNumber(limit, 'A limit', 1) : DEFAULT_LIST_ROWS;
  const columnLimit = columns ? wholeNumber(columns, 'A number of columns', 0) : DEFAULT_LIST_COLUMNS;
  const request = client.request();
  if (!limit) request.notices.push(`Using default limit of ${DEFAULT_LIST_ROWS}`);
  if (!columns) request.notices.push(`Using default cell limit of ${DEFAULT_LIST_COLUMNS}`);
  const partitions = spanOf(client, request, lens, statement);
  return listed(client, request, lens, {
    partitions,
    superName: undefined,
    name: undefined,
    rowLimit,
    columnLimit,
    reversed,
  });
}

const HOLDS: Readonly<Record<Condition['operator'], (order: number) => boolean>> = {
  '=': (order) => order === 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

interface Test {
  readonly name: Value;
  readonly type: Marshal;
  readonly index: Index | undefined;
  readonly holds: (order: number) => boolean;
  readonly value: Value;
}

/** One equality goes to an index. Every condition is then tested on the rows that the index names. */
export function search(client: Client, { family: word, conditions, limit }: StatementOf<'where'>): Reply {
  const lens = client.lens(word);
  const { family } = lens;
  const tests = conditions.map(({ name: term, operator, value }): Test => {
    const name = evaluateName(client, term, lens.names, family.names, 'column name');
    const type = family.declaredType(name) ?? family.values;
    const column = family instanceof Family ? family.declaredAs(name)?.column : undefined;
    const index = operator === '=' ? family.table.indexes.find((each) => each.column === column?.name) : undefined;
    return {
      name,
      type,
      index,
      holds: HOLDS[operator],
      value: evaluate(client, value, valueType(lens, name), type, 'value'),
    };
  });
  const lead = tests.find((each) => each.index);
  if (!lead?.index) {
    throw invalid('get … where needs a condition with = on a column that has an index.', {
      span: { start: conditions[0].name.start, end: conditions[conditions.length - 1].value.end },
      why: family.supers
        ? 'A subcolumn cannot have an index. Keep a second family whose row key is the value that you look for.'
        : 'An index is keyed by whole values, so it finds no ranges. Add one with index_type: KEYS in column_metadata; other conditions then filter what it finds.',
    });
  }
  const test = (columns: readonly ThriftColumn[]): boolean =>
    tests.every((each) => {
      const column = columns.find(({ name }) => family.names.compare(name, each.name) === 0);
      return column !== undefined && each.holds(each.type.compare(column.cell.value, each.value));
    });
  return listed(client, client.request(), lens, {
    partitions: {},
    superName: undefined,
    name: undefined,
    rowLimit: limit ? wholeNumber(limit, 'A limit', 1) : DEFAULT_LIST_ROWS,
    columnLimit: DEFAULT_LIST_COLUMNS,
    reversed: false,
    search: { lookup: { index: lead.index, query: { kind: 'equal', terms: [lead.value] } }, test },
  });
}
