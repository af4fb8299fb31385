/** Comparisons of bytes, as filters make them: "the cell's part, the operator, the operand". */
import { ascending, type Bytes } from '../../regions/cell.ts';
import { quoted, toText } from '../bytes.ts';
import { badArgument } from '../refusal.ts';

export const OPERATORS: ReadonlyMap<string, (order: number) => boolean> = new Map<string, (order: number) => boolean>([
  ['<', (order) => order < 0],
  ['<=', (order) => order <= 0],
  ['=', (order) => order === 0],
  ['!=', (order) => order !== 0],
  ['>=', (order) => order >= 0],
  ['>', (order) => order > 0],
]);

const COMPARATORS = ['binary', 'binaryprefix', 'substring', 'regexstring', 'regexstringnocase'];

/** Java's syntax, as far as JavaScript's is the same, and a leading `(?i)`. What would mean something else is refused. */
export function javaPattern(source: string, flags: string, whole = false): RegExp {
  const body = source.replace(/^\(\?i\)/, '');
  const foreign = /\\[QEAZzGhHRXpP]|&&/.exec(body.replaceAll('\\\\', ''));
  try {
    if (!foreign)
      return new RegExp(whole ? `^(?:${body})$` : body, body === source || flags.includes('i') ? flags : `${flags}i`);
  } catch {
    throw badArgument(`${source} is not a regular expression that Ringside can read.`, {
      why: source.startsWith('*') ? 'Any run of characters is written .* rather than *.' : undefined,
    });
  }
  throw badArgument(`Ringside’s regular expressions do not have Java’s ${foreign[0]}.`);
}

/** `comparator` is written `type:operand`. */
export function comparison(operator: string, comparator: Bytes): (bytes: Bytes) => boolean {
  const holds = OPERATORS.get(operator) as (order: number) => boolean;
  const [type] = comparator.split(':', 1);
  const operand = comparator.slice(type.length + 1);
  if (type === comparator || !COMPARATORS.includes(type)) {
    throw badArgument(`${quoted(comparator)} does not say how to compare.`, {
      why: `A comparator is written 'type:operand', as in 'binary:abc'. The types are ${COMPARATORS.join(', ')}.`,
      typed: type,
      known: type === comparator ? [] : COMPARATORS,
    });
  }
  if (type === 'binary') return (bytes) => holds(ascending(bytes, operand));
  if (type === 'binaryprefix') return (bytes) => holds(ascending(bytes.slice(0, operand.length), operand));
  if (operator !== '=' && operator !== '!=')
    throw badArgument(`A ${type} comparator matches or not, so it takes only = and !=.`);
  const wanted = operator === '=';
  if (type === 'substring') {
    const part = toText(operand).toLowerCase();
    return (bytes) => toText(bytes).toLowerCase().includes(part) === wanted;
  }
  const pattern = javaPattern(toText(operand), type === 'regexstring' ? 's' : 'si');
  return (bytes) => pattern.test(toText(bytes)) === wanted;
}
