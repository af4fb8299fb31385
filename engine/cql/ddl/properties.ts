/** Reads what follows WITH. Cassandra takes every value as text, so `60` and `'60'` are the same. */
import { type Fix, Refusal, type Span } from '../../errors.ts';
import { quoteText } from '../../values/index.ts';
import { closest, replaceSpan } from '../names.ts';
import type { Planning } from '../statement.ts';
import type { Constant, Property } from '../syntax/ast.ts';
import { syntaxError } from '../syntax/cursor.ts';
import { config } from './draft.ts';

export function parseInt32(text: string): number | undefined {
  const value = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
  return value >= -(2 ** 31) && value < 2 ** 31 ? value | 0 : undefined;
}

function parseNumber(text: string): number | undefined {
  return /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : undefined;
}

function isBoolean(text: string): boolean {
  return /^(true|false)$/i.test(text);
}

export function propertyNamed(properties: readonly Property[], name: string): Property | undefined {
  return properties.find((property) => property.name.text === name);
}

export function unknownProperty(
  { name }: Property,
  owner: string,
  known: readonly string[],
  { text }: Planning,
): Refusal {
  const meant = closest(name.text, known);
  const advice = meant ? `Did you mean ${meant}?` : `The options are ${known.join(', ')}.`;
  const fixes = meant ? [{ title: `Use ${meant}`, statement: replaceSpan(text, name.span, meant) }] : [];
  return new Refusal('syntax', `${owner} has no option ${name.text}. ${advice}`, { span: name.span, fixes });
}

export function textValue({ name, value }: Property): string {
  if (value.kind === 'constant') return value.text;
  throw syntaxError(`${name.text} takes a single value, not a map.`, value.span);
}

export function wholeValue(property: Property): number {
  return parseInt32(textValue(property)) ?? refuseValue(property, 'a whole number below 2147483648');
}

export function numberValue(property: Property): number {
  return parseNumber(textValue(property)) ?? refuseValue(property, 'a number');
}

export function booleanValue(property: Property): boolean {
  const text = textValue(property).toLowerCase();
  if (['true', 'yes', '1'].includes(text)) return true;
  return ['false', 'no', '0'].includes(text) ? false : refuseValue(property, 'true or false');
}

function refuseValue({ name, value }: Property, wanted: string): never {
  throw syntaxError(`${name.text} takes ${wanted}.`, value.span);
}

/** What an entry of an option map must be: in words, and as a test. */
export type Rule = readonly [wanted: string, test: (text: string) => boolean];

export const ANYTHING: Rule = ['anything', () => true];
export const BOOLEAN: Rule = ['true or false', isBoolean];

export function wholeRule(min: number, max = 2 ** 31 - 1): Rule {
  const wanted = max === 2 ** 31 - 1 ? `a whole number from ${min} up` : `a whole number from ${min} to ${max}`;
  return [wanted, (text) => /^[+-]?\d+$/.test(text) && Number(text) >= min && Number(text) <= max];
}

export function numberRule(wanted: string, test: (value: number) => boolean = () => true): Rule {
  return [wanted, (text) => parseNumber(text) !== undefined && test(Number(text))];
}

/** The choices must be in capitals; `anyCase` lets the user's text differ. */
export function choiceRule(choices: readonly string[], anyCase: boolean): Rule {
  return [`one of ${choices.join(', ')}`, (text) => choices.includes(anyCase ? text.toUpperCase() : text)];
}

/** An option whose value is a map, such as `compaction`. It remembers where each entry was written. */
export class OptionMap {
  readonly span: Span;
  readonly entries: ReadonlyMap<string, { readonly key: Constant; readonly value: Constant }>;

  /** `example` is offered if the value is no map at all. */
  constructor(
    { name, value }: Property,
    example: string,
    private readonly planning: Planning,
  ) {
    this.span = value.span;
    if (value.kind !== 'options') {
      const fixes = [{ title: `Use ${example}`, statement: replaceSpan(planning.text, value.span, example) }];
      throw new Refusal('syntax', `${name.text} takes a map, such as ${example}.`, { span: value.span, fixes });
    }
    this.entries = new Map(value.entries.map((entry) => [entry.key.text, entry]));
  }

  get(key: string): string | undefined {
    return this.entries.get(key)?.value.text;
  }

  spanOf(key: string): Span {
    return this.entries.get(key)?.value.span ?? this.span;
  }

  toRecord(): Record<string, string> {
    return Object.fromEntries([...this.entries].map(([key, { value }]) => [key, value.text]));
  }

  /** Refuses an entry that has no rule, as a fault of configuration, and one that breaks its rule with `code`. */
  check(owner: string, rules: Readonly<Record<string, Rule>>, code: 'config' | 'invalid' = 'config'): void {
    for (const { key } of this.entries.values()) {
      if (Object.hasOwn(rules, key.text)) continue;
      const meant = RENAMED.get(key.text) ?? closest(key.text, Object.keys(rules));
      const known = meant !== undefined && Object.hasOwn(rules, meant) && !this.entries.has(meant);
      const advice = known ? `Did you mean '${meant}'?` : `It takes ${Object.keys(rules).join(', ')}.`;
      const fixes = known ? [this.replacement(key, meant)] : [];
      throw config(`${owner} has no option ${quoteText(key.text)}. ${advice}`, { span: key.span, fixes });
    }
    for (const [key, { value }] of this.entries) {
      const [wanted, test] = rules[key];
      if (!test(value.text)) throw new Refusal(code, `'${key}' must be ${wanted}.`, { span: value.span });
    }
  }

  /** The short name of the Java class under the key `class`, which may be written with or without its package. */
  className<Name extends string>(what: string, javaPackage: string, known: readonly Name[]): Name {
    const written = this.entries.get('class')?.value;
    if (!written) {
      const misspelt = this.entries.get(closest('class', this.entries.keys()) ?? 'sstable_compression')?.key;
      throw config(`The map must name its ${what} under the key 'class': ${known.join(', ')}.`, {
        span: misspelt?.span ?? this.span,
        fixes:
          misspelt && known.some((name) => this.get(misspelt.text)?.endsWith(name))
            ? [this.replacement(misspelt, 'class')]
            : [],
      });
    }
    const found = known.find((name) => written.text === name || written.text === `${javaPackage}.${name}`);
    if (found) return found;
    const meant = closest(written.text.replace(/^.*\./, ''), known);
    throw config(`There is no ${what} ${quoteText(written.text)}. Choose from ${known.join(', ')}.`, {
      span: written.span,
      fixes: meant ? [this.replacement(written, meant)] : [],
    });
  }

  replacement({ span }: Constant, by: string): Fix {
    return { title: `Use ${quoteText(by)}`, statement: replaceSpan(this.planning.text, span, quoteText(by)) };
  }
}

/** Keys that older versions of Cassandra spelt differently. */
const RENAMED = new Map([['chunk_length_kb', 'chunk_length_in_kb']]);
