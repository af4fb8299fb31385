/**
 * Scripts repeat one statement with other constants. Such a statement is prepared once, with a bind marker in place of each
 * constant, and from then on only its constants are read.
 */
import { Refusal } from '../errors.ts';
import { type LiteralKind, parseConstant } from '../values/index.ts';
import type { Value } from '../values/type.ts';
import type { Prepared } from './prepared.ts';
import { type Token, tokenAt, tokenize } from './syntax/lexer.ts';

const MAX_SHAPES = 32;
const MAX_SIGHTINGS = 1000;
const MAX_SHAPE_LENGTH = 20_000;

interface Shape {
  /** The text before, between and after the constants. */
  readonly fixed: readonly string[];
  readonly prepared: Prepared;
}

export interface Bound {
  readonly prepared: Prepared;
  readonly values: readonly Value[];
}

function literalKind({ kind, text }: Token): LiteralKind | undefined {
  if (kind === 'word') return text === 'true' || text === 'false' ? 'boolean' : undefined;
  return kind === 'string' || kind === 'integer' || kind === 'float' || kind === 'uuid' || kind === 'hex'
    ? kind
    : undefined;
}

const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);
const COMPARISONS = new Set(['=', '<', '>', '<=', '>=']);

/**
 * The constants that a marker can stand for with no change of meaning: those that are the whole of a column's value. Inside
 * a call, a sum or a collection, the spelling of a constant can decide the types.
 */
function plainConstants(tokens: readonly Token[]): Token[] {
  const is = (i: number, kind: Token['kind'], ...texts: string[]): boolean =>
    tokens[i]?.kind === kind && texts.includes(tokens[i].text);
  if (!is(0, 'word', 'insert', 'update', 'delete', 'select')) return [];
  const constants: Token[] = [];
  let depth = 0;
  let inList = false;
  for (const [i, token] of tokens.entries()) {
    if (is(i, 'symbol', '?') || (is(i, 'symbol', ':') && depth === 0) || is(i, 'word', 'if')) return [];
    if (token.kind === 'symbol' && OPENERS.has(token.text) && depth++ === 0) inList = is(i - 1, 'word', 'values', 'in');
    if (token.kind === 'symbol' && CLOSERS.has(token.text)) depth--;
    if (!literalKind(token)) continue;
    const listed = depth === 1 && inList && is(i - 1, 'symbol', '(', ',') && is(i + 1, 'symbol', ',', ')');
    const compared = depth === 0 && tokens[i - 1].kind === 'symbol' && COMPARISONS.has(tokens[i - 1].text);
    const ends = i + 1 === tokens.length || tokens[i + 1].kind === 'word' || is(i + 1, 'symbol', ',', ';');
    if (listed || (compared && ends) || (is(i - 1, 'word', 'timestamp', 'ttl') && depth === 0 && ends))
      constants.push(token);
  }
  return constants;
}

/** A substring of some length keeps the whole of its source in memory, so text that may be stored is copied. */
function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

/** `startsWith` costs more to call than this does for the comma and space that most often lie between constants. */
function follows(text: string, at: number, part: string): boolean {
  if (part.length > 2 || at + part.length > text.length) return text.startsWith(part, at);
  for (let i = 0; i < part.length; i++) if (text.charCodeAt(at + i) !== part.charCodeAt(i)) return false;
  return true;
}

function valuesIn(text: string, { fixed, prepared }: Shape): Value[] | undefined {
  // Comparing a slice is quicker than `startsWith` for more than a few characters.
  if (text.slice(0, fixed[0].length) !== fixed[0]) return undefined;
  const { variables } = prepared;
  const values: Value[] = [];
  let at = fixed[0].length;
  for (let i = 1; i < fixed.length; i++) {
    const token = tokenAt(text, at);
    const kind = literalKind(token);
    if (!kind || token.start !== at || !follows(text, token.end, fixed[i])) return undefined;
    const value = parseConstant(variables[i - 1].type, kind, token.text);
    values.push(typeof value === 'string' ? detached(value) : value);
    at = token.end + fixed[i].length;
  }
  return at === text.length ? values : undefined;
}

/** The shapes of one session's statements, for one keyspace in use. */
export class Shapes {
  private shapes: Shape[] = [];
  /** How often each shape has been seen. One is prepared at its second sighting. */
  private readonly sightings = new Map<string, number>();

  constructor(private readonly prepare: (text: string) => Prepared) {}

  /** Undefined if the text has no known shape, or is at fault: planning it as it stands will then say where. */
  match(text: string): Bound | undefined {
    try {
      for (const shape of this.shapes) {
        const values = valuesIn(text, shape);
        if (values) return { prepared: shape.prepared, values };
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    return undefined;
  }

  /** Takes note of a statement that has been planned as it stands. */
  learn(text: string): void {
    const constants = text.length > MAX_SHAPE_LENGTH ? [] : plainConstants(tokenize(text));
    if (constants.length === 0) return;
    const fixed = [...constants, undefined].map((constant, i) =>
      detached(text.slice(constants[i - 1]?.end ?? 0, constant?.start)),
    );
    const marked = fixed.join('?');
    if (this.sightings.size === MAX_SIGHTINGS) this.sightings.clear();
    const sightings = (this.sightings.get(marked) ?? 0) + 1;
    this.sightings.set(marked, sightings);
    if (sightings !== 2) return;
    try {
      const prepared = this.prepare(marked);
      if (prepared.variables.length === constants.length)
        this.shapes = [{ fixed, prepared }, ...this.shapes.slice(0, MAX_SHAPES - 1)];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
