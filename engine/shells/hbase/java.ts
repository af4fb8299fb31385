/** The few classes of Java and of Ruby's library that tutorials reach for. */
import { md5 } from '@noble/hashes/legacy.js';
import type { Cluster } from '../../cluster/cluster.ts';
import { fromArray, fromLong, fromText, toArray, toText } from '../../hbase/bytes.ts';
import { serverMillis } from '../../hbase/catalogue.ts';
import { allOf, anyOf, type FilterMaker } from '../../hbase/filters/filter.ts';
import { FILTERS, type FilterArgument, namedFilter } from '../../hbase/filters/library.ts';
import { parseFilter } from '../../hbase/filters/parse.ts';
import { HBaseRefusal } from '../../hbase/refusal.ts';
import { integer, NATIVE, toHex } from '../../values/index.ts';
import { dateClasses } from './dates.ts';
import { FORMATTERS } from './print.ts';
import { checkLimit, MAX_FILTERS } from './ruby/limits.ts';
import {
  asString,
  isInteger,
  isTruthy,
  type Members,
  RubyFloat,
  RubyObject,
  type RubyValue,
  rubyObject,
  wrongType,
} from './ruby/values.ts';

const OPERATORS = { LESS: '<', LESS_OR_EQUAL: '<=', EQUAL: '=', NOT_EQUAL: '!=', GREATER_OR_EQUAL: '>=', GREATER: '>' };
const COMPARATORS = {
  BinaryComparator: 'binary',
  BinaryPrefixComparator: 'binaryprefix',
  SubstringComparator: 'substring',
  RegexStringComparator: 'regexstring',
};

const MAX_INT = 2 ** 31 - 1;

function operator(name: RubyValue): RubyValue {
  if (typeof name !== 'string' || !Object.hasOwn(OPERATORS, name))
    throw wrongType('The operator', `one of ${Object.keys(OPERATORS).join(', ')}`, name);
  return rubyObject(name, {}, { operator: OPERATORS[name as 'LESS'] });
}

function encoded([value]: RubyValue[]): RubyValue {
  if (isInteger(value)) return fromLong(BigInt(value));
  if (value instanceof RubyFloat) return fromArray(NATIVE.double.encode(value.value));
  return typeof value === 'boolean' ? (value ? '\xff' : '\0') : asString(value, 'What becomes bytes');
}

/** Salted keys are often made from its hash. */
function javaString([given]: RubyValue[]): RubyValue {
  const bytes = asString(given, 'The text');
  const units = toText(bytes).split('');
  return rubyObject(bytes, { hashCode: () => units.reduce((hash, unit) => (31 * hash + unit.charCodeAt(0)) | 0, 0) });
}

/** A filter object holds the arguments that the filter language would have given it. */
function newFilter(name: string, given: RubyValue[]): RubyValue {
  const args = given.map((arg) => {
    const content = arg instanceof RubyObject ? arg.content : arg;
    if (
      typeof content === 'object'
        ? content && 'operator' in content
        : /string|number|bigint|boolean/.test(typeof content)
    )
      return content as FilterArgument;
    throw wrongType(`An argument of ${name}`, 'bytes, a number, an operator or a comparator', arg);
  });
  if (name.startsWith('SingleColumnValue') && args.length === 4) args.push(false, true);
  const setter =
    (index: number): Members[string] =>
    ([value]) => {
      args[index] = isTruthy(value);
      return null;
    };
  const members = name.startsWith('SingleColumnValue')
    ? { setFilterIfMissing: setter(4), setLatestVersionOnly: setter(5) }
    : undefined;
  namedFilter(name, args);
  return rubyObject(name, members ?? {}, () => namedFilter(name, args));
}

function newFilterList(args: RubyValue[]): RubyValue {
  const members = args.slice(typeof args[0] === 'string' ? 1 : 0).flat();
  const addFilter: Members[string] = (more) => {
    members.push(...more.flat());
    return null;
  };
  return rubyObject('FilterList', { addFilter }, (seen: RubyValue[]) => {
    const makers = members.map((member) => filterOf(member, seen));
    return args[0] === 'MUST_PASS_ONE' && makers.length > 0 ? anyOf(makers) : allOf(makers);
  });
}

/** The value of a FILTER option. `seen` bounds a list that holds itself. */
export function filterOf(value: RubyValue, seen: RubyValue[] = []): FilterMaker {
  checkLimit(seen.push(value), MAX_FILTERS, 'filters in a FilterList');
  if (value instanceof RubyObject && typeof value.content === 'function') return value.content(seen);
  return parseFilter(asString(value, 'FILTER'));
}

function entriesOf<Key extends string>(keys: Iterable<Key>, make: (key: Key) => Members[string]): Members {
  return Object.fromEntries([...keys].map((key) => [key, make(key)]));
}

/** By their short names. Here they need no import. */
export function javaClasses(cluster: Cluster): ReadonlyMap<string, RubyValue> {
  const operators = rubyObject('CompareOperator', {
    ...entriesOf(Object.keys(OPERATORS), (name) => () => operator(name)),
    valueOf: ([name]: RubyValue[]) => operator(name),
  });
  const listOperators = rubyObject(
    'FilterList::Operator',
    entriesOf(['MUST_PASS_ALL', 'MUST_PASS_ONE'], (name) => () => name),
  );
  const hexdigest = ([text]: RubyValue[]): RubyValue => toHex(md5(toArray(asString(text, 'What is hashed'))));
  const formatters = entriesOf(FORMATTERS.keys(), (name) => ([bytes]) => {
    const text = FORMATTERS.get(name)?.(asString(bytes, 'The bytes')) as string;
    return /Short|Int|Long/.test(name) ? integer(BigInt(text)) : fromText(text);
  });
  const classes = [
    operators,
    rubyObject('CompareFilter', { CompareOp: () => operators }),
    rubyObject('Bytes', { ...formatters, toBytes: encoded }),
    rubyObject('Long', { MAX_VALUE: () => 2n ** 63n - 1n }),
    rubyObject('System', { currentTimeMillis: () => serverMillis(cluster) }),
    rubyObject('String', { new: javaString }),
    rubyObject('Integer', { MAX_VALUE: () => MAX_INT }),
    rubyObject('HConstants', { FOREVER: () => MAX_INT, ALL_VERSIONS: () => MAX_INT }),
    rubyObject('FilterList', { new: newFilterList, Operator: () => listOperators }),
    ...dateClasses(() => serverMillis(cluster)),
    rubyObject('Digest', { MD5: () => rubyObject('Digest::MD5', { hexdigest }) }),
    ...[...FILTERS.keys()].map((name) => rubyObject(name, { new: (args) => newFilter(name, args) })),
    ...Object.entries(COMPARATORS).map(([name, type]) =>
      rubyObject(name, { new: ([operand]) => rubyObject(name, {}, `${type}:${asString(operand, 'The operand')}`) }),
    ),
  ];
  const byName = new Map<string, RubyValue>(classes.map((each) => [each.label, each]));
  const javaPackage = (path: string): RubyValue =>
    new RubyObject(path, (name) => {
      if (!/^[A-Z]/.test(name)) return javaPackage(`${path}.${name}`);
      if (byName.has(name)) return byName.get(name);
      throw new HBaseRefusal('NameError', `Ringside does not have the Java class ${path}.${name}.`);
    });
  return byName.set('org', javaPackage('org')).set('java', javaPackage('java'));
}
