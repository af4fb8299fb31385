/** From text to stored values. The client makes bytes by the type it believes in, and the nodes check them by theirs. */
import { parseInt32 } from '../../cql/ddl/properties.ts';
import { replaceSpan, textOf } from '../../cql/syntax/edit.ts';
import { MAX_KEY_BYTES } from '../../cql/where/partitions.ts';
import { type Fix, invalid, Refusal } from '../../errors.ts';
import { randomUuid, timeUuid, type Value } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import type { Call, Literal, Path, Term } from './ast.ts';
import type { Client, Lens } from './client.ts';
import { quoted } from './cursor.ts';
import { spread } from './family.ts';
import { BYTES, convert, FUNCTIONS, type Marshal, marshalNamed, typeMeant } from './marshal.ts';

/** A type by its class. For `assume` and `get … as`, a function's name will do too. */
export function typeNamed(client: Client, word: Literal, use: 'sorts' | 'validates' | 'reads'): Marshal {
  try {
    return (use === 'reads' && FUNCTIONS.get(word.text.toLowerCase())) || marshalNamed(word.text, use === 'sorts');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const meant = typeMeant(word.text);
    const fixes = meant ? [{ title: `Use ${meant}`, statement: replaceSpan(client.text, word, meant) }] : [];
    throw invalid(error.message, { span: word, fixes });
  }
}

export function functionOf(client: Client, { name }: Call): Marshal {
  return FUNCTIONS.get(name.text.toLowerCase()) ?? client.refuseName('There is no function', name, FUNCTIONS.keys());
}

function textOfCall({ session: { cluster } }: Client, call: Call, type: Marshal): string {
  if (call.argument?.text) return call.argument.text;
  if (type.name === 'TimeUUIDType') return timeUuid(cluster.clock.nextMicros(), cluster.random);
  if (type.name === 'LexicalUUIDType') return randomUuid(cluster.random);
  if (type === BYTES) return '';
  throw invalid('Only bytes, timeuuid and lexicaluuid work without an argument.');
}

/** Reads a term as `written`, unless it names a type itself, and returns its bytes as a value of `stored`. */
export function evaluate(client: Client, term: Term, written: Marshal, stored: Marshal, role: string): Value {
  const type = term.kind === 'call' ? functionOf(client, term) : written;
  let judge = type;
  try {
    const value = type.parse(term.kind === 'call' ? textOfCall(client, term, type) : term.text);
    judge = stored;
    return convert(type, stored, value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const spelling = excerpt(textOf(client.text, term));
    const needsHex = judge === BYTES && term.kind !== 'call';
    const fixes: Fix[] = needsHex && stored === BYTES ? [asUtf8(client, term)] : [];
    throw invalid(`${spelling} does not fit ${judge.name}, the type of this ${role}. ${error.message}`, {
      span: term,
      why: needsHex ? HEX_WHY : error.lesson.why,
      fixes,
    });
  }
}

const HEX_WHY =
  'Whatever was given no type holds bytes, written in hex. Wrap text in utf8(), tell the client with assume, or give the family a comparator, key_validation_class and default_validation_class.';

function asUtf8({ text }: Client, term: Literal): Fix {
  const call = `utf8(${quoted(term.text)})`;
  return { title: `Use ${excerpt(call)}`, statement: replaceSpan(text, term, call) };
}

/** A key or a name, which must have bytes, and few enough for their number to fit in two. */
export function evaluateName(client: Client, term: Term, written: Marshal, stored: Marshal, role: string): Value {
  const value = evaluate(client, term, written, stored, role);
  const size = stored.parts ? stored.encode(value).length : stored.type.size(value);
  if (size > 0 && size <= MAX_KEY_BYTES) return value;
  throw invalid(
    size === 0 ? `A ${role} cannot be empty.` : `A ${role} takes at most ${MAX_KEY_BYTES} bytes, and this has ${size}.`,
    {
      span: term,
    },
  );
}

/** What a path names, in stored values. */
export interface Place {
  /** A null stands for a part that a composite key leaves out. */
  readonly key: Value[];
  readonly superName: Value | undefined;
  readonly name: Value | undefined;
}

export function placeOf(client: Client, lens: Lens, { key, names }: Path): Place {
  const { family } = lens;
  const { supers } = family;
  if (!supers && names.length > 1) {
    throw invalid(`${family.table.name} has no super columns, so only one name can follow the row key.`, {
      span: names[1],
      why: 'Only a family made with column_type = Super has subcolumns.',
    });
  }
  const last = names[supers ? 1 : 0];
  return {
    key: spread(family.keys, evaluateName(client, key, lens.keys, family.keys, 'row key')),
    superName: supers && names[0] && evaluateName(client, names[0], lens.supers ?? supers, supers, 'super column name'),
    name: last && evaluateName(client, last, lens.names, family.names, 'column name'),
  };
}

export function wholeNumber(word: Literal, what: string, least: number, most = 2 ** 31 - 1): number {
  const value = parseInt32(word.text);
  if (value !== undefined && value >= least && value <= most) return value;
  throw invalid(`${what} is a whole number from ${least} to ${most}.`, { span: word });
}
