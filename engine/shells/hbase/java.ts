/** The few classes of Java and of Ruby's library that tutorials reach for. */
import { md5 } from '@noble/hashes/legacy.js';
import type { Cluster } from '../../cluster/cluster.ts';
import { fromArray, fromLong, fromText, toArray } from '../../hbase/bytes.ts';
import { serverMillis } from '../../hbase/catalogue.ts';
import type { FilterMaker } from '../../hbase/filters/filter.ts';
import { FILTERS, type FilterArgument, namedFilter } from '../../hbase/filters/library.ts';
import { parseFilter } from '../../hbase/filters/parse.ts';
import { HBaseRefusal } from '../../hbase/refusal.ts';
import { integer, NATIVE, toHex } from '../../values/index.ts';
import { FORMATTERS } from './print.ts';
import { asString, isInteger, isTruthy, RubyFloat, RubyObject, type RubyValue, wrongType } from './ruby/values.ts';

const OPERATORS = { LESS: '<', LESS_OR_EQUAL: '<=', EQUAL: '=', NOT_EQUAL: '!=', GREATER_OR_EQUAL: '>=', GREATER: '>' };
const COMPARATORS = {
  BinaryComparator: 'binary',
  BinaryPrefixComparator: 'binaryprefix',
  SubstringComparator: 'substring',
  RegexStringComparator: 'regexstring',
};

type Members = Readonly<Record<string, (args: RubyValue[]) => RubyValue>>;

function object<Content>(label: string, members: Members, content?: Content): RubyObject<Content> {
  return new RubyObject(
    label,
    (name, args) => (Object.hasOwn(members, name) ? members[name](args) : undefined),
    content,
  );
}

function operator(name: RubyValue): RubyValue {
  if (typeof name !== 'string' || !Object.hasOwn(OPERATORS, name))
    throw wrongType('The operator', `one of ${Object.keys(OPERATORS).join(', ')}`, name);
  return object(name, {}, { operator: OPERATORS[name as 'LESS'] });
}

function encoded([value]: RubyValue[]): RubyValue {
  if (isInteger(value)) return fromLong(BigInt(value));
  if (value instanceof RubyFloat) return fromArray(NATIVE.double.encode(value.value));
  return typeof value === 'boolean' ? (value ? '\xff' : '\0') : asString(value, 'What becomes bytes');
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
  return object(name, members ?? {}, () => namedFilter(name, args));
}

/** The value of a FILTER option. */
export function filterOf(value: RubyValue): FilterMaker {
  if (value instanceof RubyObject && typeof value.content === 'function') return value.content();
  return parseFilter(asString(value, 'FILTER'));
}

function entriesOf<Key extends string>(keys: Iterable<Key>, make: (key: Key) => Members[string]): Members {
  return Object.fromEntries([...keys].map((key) => [key, make(key)]));
}

/** By their short names. Here they need no import. */
export function javaClasses(cluster: Cluster): ReadonlyMap<string, RubyValue> {
  const operators = object('CompareOperator', {
    ...entriesOf(Object.keys(OPERATORS), (name) => () => operator(name)),
    valueOf: ([name]: RubyValue[]) => operator(name),
  });
  const hexdigest = ([text]: RubyValue[]): RubyValue => toHex(md5(toArray(asString(text, 'What is hashed'))));
  const now = (): RubyValue => {
    const seconds = serverMillis(cluster) / 1000;
    return object('Time', { to_i: () => Math.floor(seconds), to_f: () => new RubyFloat(seconds) });
  };
  const formatters = entriesOf(FORMATTERS.keys(), (name) => ([bytes]) => {
    const text = FORMATTERS.get(name)?.(asString(bytes, 'The bytes')) as string;
    return /Short|Int|Long/.test(name) ? integer(BigInt(text)) : fromText(text);
  });
  const classes = [
    operators,
    object('CompareFilter', { CompareOp: () => operators }),
    object('Bytes', { ...formatters, toBytes: encoded }),
    object('Long', { MAX_VALUE: () => 2n ** 63n - 1n }),
    object('System', { currentTimeMillis: () => serverMillis(cluster) }),
    object('Time', { now }),
    object('Digest', { MD5: () => object('Digest::MD5', { hexdigest }) }),
    ...[...FILTERS.keys()].map((name) => object(name, { new: (args) => newFilter(name, args) })),
    ...Object.entries(COMPARATORS).map(([name, type]) =>
      object(name, { new: ([operand]) => object(name, {}, `${type}:${asString(operand, 'The operand')}`) }),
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
