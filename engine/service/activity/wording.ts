/** A statement's text with its constants taken out, so that its runs can be counted together, or with its values put in. */
import { type BoundValue, UNSET, type Variable } from '../../cql/statement.ts';
import { type Token, tokenAt } from '../../cql/syntax/lexer.ts';
import { clipped } from '../../inspect/labels.ts';
import { literalOf } from '../../values/index.ts';
import { verbOf } from './sent.ts';

const MAX_CHARACTERS = 2000;
/** Reading stops here, so that a huge statement costs no more to count than a long one. */
const MAX_PIECES = 20_000;
const CONSTANTS: ReadonlySet<Token['kind']> = new Set(['string', 'integer', 'float', 'duration', 'uuid', 'hex']);
const DATA_VERBS = ['select', 'insert', 'update', 'delete', 'begin'];
const LISTS = /(?<=\bin ?\()\?(?: ?, ?\?)+|(?<=[[{] ?)\?(?: ?[,:] ?\?)+/gi;

/** A slice would keep the whole of a long text in memory, so this is a copy. */
export function shortened(text: string): string {
  return text.length > MAX_CHARACTERS ? `${[...text.slice(0, MAX_CHARACTERS)].join('')}…` : text;
}

/** On one line, with `?` for each constant and `?…` for a list of them. A change of schema keeps its constants. */
export function shapeOf(text: string): string {
  const masks = DATA_VERBS.includes(verbOf(text));
  const pieces: string[] = [];
  let end = 0;
  for (let token = tokenAt(text, 0); token.kind !== 'end'; token = tokenAt(text, token.end)) {
    const { kind, start } = token;
    if (kind === 'comment' || (kind === 'symbol' && token.text === ';' && !masks)) continue;
    if (start > end && end > 0) pieces.push(' ');
    const constant = CONSTANTS.has(kind) || (kind === 'word' && (token.text === 'true' || token.text === 'false'));
    pieces.push(masks && constant ? '?' : text.slice(start, token.end));
    end = token.end;
    if (pieces.length > MAX_PIECES) break;
  }
  return shortened(withoutRepeats(pieces.join('').replace(LISTS, '?…')));
}

/** A batch of any length has one shape, so long as it is made of the same statements. */
function withoutRepeats(shape: string): string {
  if (!shape.includes(';')) return shape;
  const [, opening = '', rest] = /^(begin (?:\w+ )?batch (?:using timestamp \? )?)?(.*)$/is.exec(shape) as string[];
  return opening + [...new Set(rest.split(/ ?; ?/).filter(Boolean))].join('; ');
}

export function batchOf(kind: string, statements: readonly string[]): string {
  return shortened(
    `BEGIN ${kind === 'logged' ? '' : `${kind.toUpperCase()} `}BATCH ${statements.join('; ')}; APPLY BATCH`,
  );
}

export function withValues(text: string, variables: readonly Variable[], values: readonly BoundValue[]): string {
  let [written, end] = ['', 0];
  for (const [at, { span, type }] of variables.entries()) {
    const value = values[at];
    if (value === UNSET || value === undefined) continue;
    written += text.slice(end, span.start) + (value === null ? 'null' : clipped(literalOf(type, value)));
    end = span.end;
  }
  return shortened((written + text.slice(end)).trim().replace(/;$/, ''));
}
