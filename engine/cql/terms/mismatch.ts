/** Explains a value of the wrong type, and offers the spelling that was probably meant. */
import { invalid, Refusal } from '../../errors.ts';
import { type CqlType, isNative, literalKinds, NATIVE, parseText, quoteName, quoteText } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { replaceSpan, textOf } from '../names.ts';
import type { ColumnSpec, Planning } from '../statement.ts';
import type { Constant, Selector, Term } from '../syntax/ast.ts';

interface Advice {
  readonly why: string;
  readonly instead?: string | false;
}

/** What the lexer reads as one constant, for the types whose parsers take more than that. */
const BARE = /^(-?\d[\w.+-]*|-?P[\dA-Z:-]+|[\da-f-]{36}|true|false)$/i;

function parses(type: CqlType, text: string): boolean {
  if (!isNative(type) || text === '') return false;
  try {
    parseText(type, text);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

function constantAdvice({ type: kind, text }: Constant, written: string, wanted: CqlType): Advice | undefined {
  const [usual] = literalKinds(wanted);
  if (kind === 'string' && wanted.kind === 'blob') {
    const instead = /^0x([\da-f]{2})*$/i.test(text) ? text : `textAsBlob(${written})`;
    return { why: 'A blob is written as hex digits after 0x, without quotes.', instead };
  }
  if (wanted.kind === 'timeuuid' && parses(NATIVE.timestamp, text)) {
    const why =
      'A timeuuid holds more than a time. minTimeuuid() and maxTimeuuid() give the first and last of an instant.';
    return { why, instead: `minTimeuuid(${written})` };
  }
  if (kind === 'string' && usual) {
    const why = `Quotes make text, and CQL never turns text into ${wanted.name} by itself.`;
    return { why, instead: BARE.test(text) && parses(wanted, text) && text };
  }
  if (usual === 'string') {
    return {
      why: `A value of type ${wanted.name} goes in single quotes.`,
      instead: parses(wanted, text) && quoteText(text),
    };
  }
  if (kind === 'float' && usual === 'integer') {
    const digits = text.replace(/\.0*$/, '');
    const why = `${wanted.name} holds whole numbers, and CQL never rounds. Fractions need float, double or decimal.`;
    return { why, instead: parses(wanted, digits) && digits };
  }
  if (kind === 'integer' && wanted.kind === 'boolean') {
    return { why: 'A boolean is the bare word true or false.', instead: /^[01]$/.test(text) && String(text === '1') };
  }
  if (kind === 'integer' && wanted.kind === 'uuid') {
    return { why: 'A uuid is 32 hex digits in five groups. uuid() makes a new one.' };
  }
  if (wanted.kind !== 'list' && wanted.kind !== 'set') return undefined;
  const suits = literalKinds(wanted.element).includes(kind) && parses(wanted.element, text);
  return { why: bracketRule(wanted), instead: suits && bracket(wanted, written) };
}

const BRACKETS: Partial<Record<CqlType['kind'], string>> = { list: '[]', vector: '[]', set: '{}', tuple: '()' };

function bracket({ kind }: CqlType, inside: string): string {
  const [open, close] = BRACKETS[kind] as string;
  return open + inside + close;
}

function bracketRule(type: CqlType): string {
  if (type.kind === 'map') return 'A map is written {key: value, …}.';
  if (type.kind === 'udt')
    return 'A value of a user type is written {field: value, …}, with no quotes around the field names.';
  return `A ${type.kind} is written ${bracket(type, 'a, b, …')}.`;
}

/** The function that turns a value of one type into another. */
const CONVERTERS: Readonly<Record<string, string>> = {
  'timeuuid timestamp': 'toTimestamp',
  'date timestamp': 'toTimestamp',
  'timeuuid date': 'toDate',
  'timestamp date': 'toDate',
  'timeuuid bigint': 'toUnixTimestamp',
  'timestamp timeuuid': 'minTimeuuid',
};

function adviceFor(
  node: Term | Selector,
  type: CqlType | undefined,
  wanted: CqlType,
  text: string,
): Advice | undefined {
  const written = textOf(text, node.span);
  if (node.kind === 'constant') return constantAdvice(node, written, wanted);
  if (node.kind === 'call' && node.function.name.text === 'uuid' && wanted.kind === 'timeuuid') {
    return { why: 'uuid() is random, and a timeuuid must carry a time.', instead: 'now()' };
  }
  if (type) {
    const converter = CONVERTERS[`${type.kind} ${wanted.kind}`];
    const why = 'CQL converts a value only when it is told to.';
    if (converter) return { why, instead: `${converter}(${written})` };
    const castable = wanted.kind === 'text' && isNative(type) && type.kind !== 'blob' && type.kind !== 'duration';
    return castable ? { why, instead: `CAST(${written} AS text)` } : undefined;
  }
  if (isNative(wanted)) return undefined;
  let instead: string | false = false;
  if ('elements' in node && (wanted.kind === 'list' || wanted.kind === 'set')) {
    instead = bracket(wanted, written.slice(1, -1));
  } else if (node.kind === 'map' && wanted.kind === 'udt') {
    const names = node.entries.map(({ key }) => (key.kind === 'constant' ? key.text : ''));
    const fields = node.entries.map(({ value }, i) => `${quoteName(names[i])}: ${textOf(text, value.span)}`);
    instead = names.every((name) => wanted.fields.some((field) => field.name === name)) && `{${fields.join(', ')}}`;
  } else if (node.kind === 'udt' && wanted.kind === 'map' && wanted.key.kind === 'text') {
    instead = `{${node.fields.map(({ name, value }) => `${quoteText(name.text)}: ${textOf(text, value.span)}`).join(', ')}}`;
  }
  return { why: bracketRule(wanted), instead };
}

/** `type` is that of the expression, if it has one of its own. */
export function mismatch(
  node: Term | Selector,
  type: CqlType | undefined,
  receiver: ColumnSpec,
  { text }: Planning,
): Refusal {
  const { why, instead } = adviceFor(node, type, receiver.type, text) ?? {};
  const written = excerpt(textOf(text, node.span));
  const place = receiver.name.replace(
    /^arg(\d+)\(system\.(.*)\)$/,
    (_, at, name) => `argument ${Number(at) + 1} of ${name}()`,
  );
  const is = type ? `is of type ${type.name}` : 'is not';
  return invalid(
    `The type of ${place} is ${receiver.type.name}, and ${written} ${is}${type ? '' : ' a value of that type'}.`,
    {
      span: node.span,
      why,
      fixes: instead ? [{ title: `Write ${excerpt(instead)}`, statement: replaceSpan(text, node.span, instead) }] : [],
    },
  );
}
