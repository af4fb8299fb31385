/** Comparisons of bytes, as filters make them: "the cell's part, the operator, the operand". */
import { RE2JS } from 're2js';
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

const MAX_PATTERN_LENGTH = 1000;
/** What Java has and RE2 lacks, or would read as something else. They are looked for once escapes and plain classes are taken out. */
const JAVA_ONLY: readonly (readonly [RegExp, string, string?])[] = [
  [/\(\?[=!]/, 'lookahead', 'To keep what does not match a pattern, compare with != instead.'],
  [/\\(?:[1-9]|k<)/, 'references back to a group'],
  [/\[\[/, 'classes inside classes'],
  [/[*+?]\+|\(\?>/, 'possessive matching'],
];

/** Java's syntax, matched by RE2. That never backtracks, so no pattern takes more than linear time. */
export function javaPattern(source: string, flags = 0): RE2JS {
  if (source.length > MAX_PATTERN_LENGTH)
    throw badArgument(`In Ringside a regular expression has at most ${MAX_PATTERN_LENGTH} characters.`);
  const bare = source.replace(/\\Q.*?(?:\\E|$)|\\[^1-9k]/gs, '_');
  const classless = bare.replace(/\[([^\]]*)\]/g, (_, inside) => (/\[|&&/.test(inside) ? '[[' : '_'));
  const [, feature, why] = JAVA_ONLY.find(([pattern]) => pattern.test(classless)) ?? [];
  if (feature) throw badArgument(`Ringside’s regular expressions do not have ${feature}.`, { why });
  try {
    return RE2JS.compile(source, flags | RE2JS.LOOKBEHINDS);
  } catch {
    throw badArgument(`${source} is not a regular expression that Ringside can read.`, {
      why: source.startsWith('*') ? 'Any run of characters is written .* rather than *.' : undefined,
    });
  }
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
  const pattern = javaPattern(toText(operand), RE2JS.DOTALL | (type === 'regexstring' ? 0 : RE2JS.CASE_INSENSITIVE));
  return (bytes) => pattern.test(toText(bytes)) === wanted;
}
