import { invalid, type Refusal } from '../../errors.ts';
import { quoteName } from '../../values/index.ts';
import { replaceSpan, textOf, unknownName } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Call, Node } from '../syntax/ast.ts';
import { FUNCTION_NAMES } from './index.ts';

interface Advice {
  readonly names: string;
  readonly why: string;
  /** CQL that does the same, from the text of the arguments. */
  readonly instead?: (given: readonly string[]) => string | false;
}

const DROPPED = 'Cassandra 5.0 dropped this function, which older courses still use.';

function operand(text: string): string {
  return /^[\w."]+$/.test(text) ? text : `(${text})`;
}

const ADVICE: readonly Advice[] = [
  { names: 'dateof', why: DROPPED, instead: (given) => given.length === 1 && `toTimestamp(${given[0]})` },
  { names: 'unixtimestampof', why: DROPPED, instead: (given) => given.length === 1 && `toUnixTimestamp(${given[0]})` },
  {
    names: 'concat',
    why: 'CQL joins text with +.',
    instead: (given) => given.length > 1 && given.join(' + '),
  },
  {
    names: 'getdate sysdate systimestamp utc_timestamp localtimestamp',
    why: 'CQL reads the clock with currentTimestamp().',
    instead: () => 'currentTimestamp()',
  },
  { names: 'curdate today', why: 'CQL reads the date with currentDate().', instead: () => 'currentDate()' },
  {
    names: 'newid gen_random_uuid uuid_generate_v4 random_uuid',
    why: 'CQL makes a random UUID with uuid().',
    instead: () => 'uuid()',
  },
  { names: 'timeuuid', why: 'CQL makes a new timeuuid with now().', instead: (given) => given.length === 0 && 'now()' },
  {
    names: 'mod',
    why: 'CQL takes a remainder with %.',
    instead: (given) => given.length === 2 && given.map(operand).join(' % '),
  },
  { names: 'size cardinality array_length', why: 'CQL counts the elements of a collection with collection_count().' },
  {
    names: 'upper lower ucase lcase length len char_length substring substr trim ltrim rtrim left right instr',
    why: 'Cassandra 5.0 has no functions on text. Do this in the application, or store the result in a column of its own.',
  },
  {
    names: 'coalesce ifnull isnull nvl nullif iif',
    why: 'CQL has no conditional expressions. A missing cell comes back as null, and the application supplies the default.',
  },
  {
    names: 'year month day hour minute date_trunc date_part datepart date_format datediff dateadd to_char strftime',
    why: 'CQL has toDate() and floor(time, duration), and adds durations with +. To query by year or month, store it as a column of the key.',
  },
  {
    names: 'sqrt pow power ceil ceiling rand random stddev variance median group_concat string_agg row_number rank',
    why: 'Cassandra stores and fetches, and leaves most computing to the application. It has abs, exp, log, log10 and round, and the aggregates count, min, max, sum and avg.',
  },
];

export function unknownFunction(call: Call<Node>, planning: Planning): Refusal {
  const { text } = planning;
  const { keyspace, name, span } = call.function;
  if (keyspace && keyspace.text !== 'system') {
    return invalid(`Keyspace ${quoteName(keyspace.text)} has no function ${quoteName(name.text)}.`, {
      span,
      why: 'Built-in functions belong to the keyspace system, and user-defined ones are switched off by default.',
    });
  }
  const message = `There is no function ${quoteName(name.text)}.`;
  const advice = ADVICE.find(({ names }) => names.split(' ').includes(name.text));
  if (!advice) return unknownName(message, name, FUNCTION_NAMES, planning);
  const instead = advice.instead?.(call.arguments.map((argument) => textOf(text, argument.span)));
  const fixes = instead ? [{ title: `Use ${instead}`, statement: replaceSpan(text, call.span, instead) }] : [];
  return invalid(message, { span, why: advice.why, fixes });
}
