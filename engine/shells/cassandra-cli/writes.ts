/** set, incr, decr and del. Each writes one cell or one tombstone, and reads nothing first. */
import type { Request } from '../../cluster/request.ts';
import { write } from '../../cluster/write.ts';
import { TWENTY_YEARS_SECONDS } from '../../cql/ddl/table-options.ts';
import { textOf } from '../../cql/syntax/edit.ts';
import { invalid } from '../../errors.ts';
import { addCounts } from '../../storage/rows/reconcile.ts';
import { EMPTY_HEADER, type PartitionUpdate, type Stamp } from '../../storage/rows/row.ts';
import { type Integer, integer, type Value } from '../../values/index.ts';
import type { Reply } from '../outcome.ts';
import type { Path, StatementOf } from './ast.ts';
import { type Client, valueType } from './client.ts';
import type { Family } from './family.ts';
import { replyTo } from './print.ts';
import { evaluate, functionOf, type Place, placeOf, wholeNumber } from './terms.ts';

function stampOf({ nowMicros, nowSeconds }: Request, ttlSeconds = 0): Stamp {
  return { timestampMicros: nowMicros, writtenAtSeconds: nowSeconds, ttlSeconds };
}

function send(
  client: Client,
  request: Request,
  { table }: Family,
  { key }: Place,
  { header, rows }: Omit<PartitionUpdate, 'key'>,
): void {
  if (key.includes(null))
    throw invalid(`Ringside needs all ${key.length} parts of this composite row key, with colons between them.`);
  write(client.session.cluster, request, [{ table, key, header, rows }]);
}

function sendCell(client: Client, family: Family, path: Path, place: Place, value: Value, ttl: number): Request {
  const request = client.request();
  const row = family.rowOf(place.superName, columnOf(family, path, place), { stamp: stampOf(request, ttl), value });
  send(client, request, family, place, { header: EMPTY_HEADER, rows: [row] });
  return request;
}

function columnOf({ supers, table }: Family, path: Path, { name }: Place): Value {
  if (name !== undefined) return name;
  throw invalid(
    `This names no single column. Write ${table.name}['key']${supers ? "['super column']" : ''}['column'].`,
    {
      span: path,
      why: supers && 'A super column has no value of its own. It is a sorted map of subcolumns.',
    },
  );
}

export function set(client: Client, { path, value: term, ttl }: StatementOf<'set'>): Reply {
  const family = client.family(path.family);
  const lens = client.lens(path.family);
  const place = placeOf(client, lens, path);
  const name = columnOf(family, path, place);
  if (family.values.type.kind === 'counter') {
    const statement = `incr ${textOf(client.text, path)} by ${textOf(client.text, term)};`;
    throw invalid(`${family.table.name} holds counters, which cannot be set.`, {
      span: path,
      why: 'A counter is the sum of what each replica has counted. Change it with incr or decr.',
      fixes: term.kind === 'integer' ? [{ title: 'Add to the counter', statement }] : [],
    });
  }
  const value = evaluate(client, term, valueType(lens, name), family.declaredType(name) ?? family.values, 'value');
  const seconds = ttl ? wholeNumber(ttl, 'A ttl', 1, TWENTY_YEARS_SECONDS) : family.table.options.default_time_to_live;
  const request = sendCell(client, family, path, place, value, seconds);
  if (term.kind === 'call') lens.remembered.set(family.identify(name), functionOf(client, term));
  return replyTo(request, '', 'Value inserted.');
}

export function increment(client: Client, { kind, path, by }: StatementOf<'incr'>): Reply {
  const family = client.family(path.family);
  const { values, table } = family;
  if (values.type.kind !== 'counter') {
    throw invalid(`${table.name} does not hold counters.`, {
      span: path.family,
      why: 'A family holds only counters or none. Make one with default_validation_class = CounterColumnType.',
    });
  }
  const place = placeOf(client, client.lens(path.family), path);
  const amount = by ? (evaluate(client, by, values, values, 'amount') as Integer) : 1;
  const change = kind === 'incr' ? amount : addCounts(0, integer(-BigInt(amount)));
  const request = sendCell(client, family, path, place, change, 0);
  return replyTo(request, '', kind === 'incr' ? 'Value incremented.' : 'Value decremented.');
}

export function del(client: Client, { path }: StatementOf<'del'>): Reply {
  const family = client.family(path.family);
  const place = placeOf(client, client.lens(path.family), path);
  if (place.name !== undefined) return replyTo(sendCell(client, family, path, place, null, 0), '', 'cell removed.');
  const request = client.request();
  const deletion = stampOf(request);
  const { superName } = place;
  const whole = superName === undefined;
  const update = whole
    ? { header: { ...EMPTY_HEADER, deletion }, rows: [] }
    : family.superDeletion(superName, deletion);
  send(client, request, family, place, update);
  return replyTo(request, '', whole ? 'row removed.' : 'cell removed.');
}
