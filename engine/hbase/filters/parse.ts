/** The filter language: `Name(argument, …)`, joined by SKIP and WHILE, which bind tightest, then AND, then OR. */
import type { Bytes } from '../../regions/cell.ts';
import { integer } from '../../values/index.ts';
import { printable } from '../bytes.ts';
import { badArgument } from '../refusal.ts';
import { OPERATORS } from './compare.ts';
import { allOf, anyOf, asLongAs, type FilterMaker, skipping } from './filter.ts';
import { type FilterArgument, namedFilter } from './library.ts';

const MAX_FILTER_NESTING = 100;
const TOKENS = /'(?:[^']|'')*'|[\w-]+|[<>=!]+|\S/g;
const RULES =
  'Text goes in single quotes, and the operators are <, <=, =, !=, >= and >. Filters are joined by AND and OR, in capitals. There is no NOT.';

export function parseFilter(text: Bytes): FilterMaker {
  const tokens: string[] = text.match(TOKENS) ?? [];
  let at = 0;
  const accept = (token: string): boolean => tokens[at] === token && ++at > 0;
  const refuse = (expected: string): Error => {
    const found = at < tokens.length ? `has ${printable(tokens[at])}` : 'ends';
    return badArgument(`The filter ${found} where ${expected} should be.`, { why: RULES });
  };
  const expect = (token: string): void => {
    if (!accept(token)) throw refuse(token);
  };

  const argument = (): FilterArgument => {
    const token = tokens[at++] ?? '';
    if (token.length > 1 && token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (/^-?\d{1,19}$/.test(token)) return integer(BigInt(token));
    if (/^(?:true|false)$/i.test(token)) return token.toLowerCase() === 'true';
    if (OPERATORS.has(token)) return { operator: token };
    at--;
    throw refuse('an argument');
  };

  const single = (depth: number): FilterMaker => {
    if (depth > MAX_FILTER_NESTING) throw badArgument(`A filter is nested at most ${MAX_FILTER_NESTING} deep.`);
    if (accept('SKIP')) return skipping(single(depth + 1));
    if (accept('WHILE')) return asLongAs(single(depth + 1));
    if (accept('(')) {
      const inner = either(depth + 1);
      expect(')');
      return inner;
    }
    if (!/^[a-z]/i.test(tokens[at] ?? '') || tokens[at] === 'NOT') throw refuse('a filter’s name');
    const name = tokens[at++];
    expect('(');
    const args = tokens[at] === ')' ? [] : series(',', argument);
    expect(')');
    return namedFilter(name, args);
  };

  const series = <Item>(separator: string, item: () => Item): Item[] => {
    const items = [item()];
    while (accept(separator)) items.push(item());
    return items;
  };
  const joined = (join: typeof allOf, parts: FilterMaker[]): FilterMaker =>
    parts.length === 1 ? parts[0] : join(parts);
  const both = (depth: number): FilterMaker =>
    joined(
      allOf,
      series('AND', () => single(depth)),
    );
  const either = (depth: number): FilterMaker =>
    joined(
      anyOf,
      series('OR', () => both(depth)),
    );

  const whole = either(0);
  if (at < tokens.length) throw refuse('AND or OR');
  return whole;
}
