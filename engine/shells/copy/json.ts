/** Cuts a file of JSON into its objects, so that each is parsed alone and a broken one costs no other. */
import { invalid } from '../../errors.ts';
import { type Json, JsonNumber, parseJson } from '../../values/json-syntax.ts';
import { excerpt } from '../../values/quoting.ts';
import { locator } from '../locate.ts';
import { MAX_FIELDS, MAX_ROW_CHARACTERS, type Place } from './source.ts';

export interface JsonRecord extends Place {
  /** Refuses anything but one whole object. */
  members(): ReadonlyMap<string, Json>;
}

const GAP = /[\s,\ufeff]*/y;
const OPENS_ROWS = /\s*\[\s*\{/y;
const SCALAR = /[^\s,\]}]+|./sy;
const MARK = /["[\]{}:]/g;
const IN_STRING = /\\.|["\n]/gs;

/** The offset after a match of a pattern that is sticky or global. */
function after(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A string that is left open ends with its line. */
function stringEnd(text: string, from: number): number {
  IN_STRING.lastIndex = from;
  for (let found = IN_STRING.exec(text); found; found = IN_STRING.exec(text)) {
    if (found[0].length === 1) return IN_STRING.lastIndex;
  }
  return text.length;
}

/** Where the value at `start` ends, going by its brackets alone, and where the values of its own members begin. */
function extent(text: string, start: number): { end: number; closed: boolean; members: number[] } {
  const members: number[] = [];
  if (!'[{"'.includes(text[start])) return { end: after(SCALAR, text, start) ?? start, closed: true, members };
  let depth = 0;
  for (let at = after(MARK, text, start); at !== undefined; at = after(MARK, text, at)) {
    const mark = text[at - 1];
    if (mark === '"') at = stringEnd(text, at);
    else if (mark !== ':') depth += '[{'.includes(mark) ? 1 : -1;
    else if (depth === 1 && members.length <= MAX_FIELDS) members.push(at);
    if (depth === 0) return { end: at, closed: true, members };
  }
  return { end: text.length, closed: false, members };
}

function membersOf(text: string): ReadonlyMap<string, Json> {
  if (text.length > MAX_ROW_CHARACTERS) {
    throw invalid(`A row has at most ${MAX_ROW_CHARACTERS.toLocaleString('en')} characters.`);
  }
  const json = parseJson(text);
  if (!(json instanceof Map)) throw invalid('A row must be a JSON object, with a member for each column.');
  const { end, members } = extent(text, 0);
  const rest = text.slice(after(GAP, text, end));
  if (rest) throw invalid(`${excerpt(rest)} follows the object on its line.`);
  if (members.length > MAX_FIELDS) throw invalid(`A row has at most ${MAX_FIELDS} members.`);
  if (members.length > json.size) throw invalid('Two of its members have the same name.');
  return json;
}

/** Where the rows begin, if the file is an array of them, or one object around one such array, as web services answer. */
function arrayStart(
  text: string,
  start: number,
  isColumn: (name: string) => boolean,
  notices?: Set<string>,
): number | undefined {
  if (text[start] === '[') return start + 1;
  const { end, members } = extent(text, start);
  const arrays = members.filter((at) => after(OPENS_ROWS, text, at));
  if (arrays.length !== 1 || after(GAP, text, end) !== text.length) return undefined;
  const name = text.slice(start, arrays[0]).split('"').at(-2) ?? '';
  if (isColumn(name)) return undefined;
  if (members.length > 1) notices?.add(`The rows are those in '${excerpt(name)}'. What stands beside it was left out.`);
  return text.indexOf('[', arrays[0]) + 1;
}

/** Whether two of the first lines each hold one whole object. A broken line then ends with its line. */
function hasLines(text: string, start: number): boolean {
  const lines = text.slice(start, start + MAX_ROW_CHARACTERS).split(/[\r\n]+/, 10);
  return (
    lines.filter((line) => line[0] === '{' && extent(line, 0).closed).length >= Math.min(2, lines.length - 1) &&
    lines.length > 1
  );
}

/** The objects of an array, or of JSON Lines, or any that follow one another. */
export function* jsonRecords(
  text: string,
  isColumn: (name: string) => boolean,
  notices?: Set<string>,
): Generator<JsonRecord> {
  const locate = locator(text);
  const skipGap = (from: number): number => after(GAP, text, from) as number;
  const first = skipGap(0);
  if (first === text.length) return;
  const inside = arrayStart(text, first, isColumn, notices);
  const byLine = inside === undefined && hasLines(text, first);
  const lineEnd = /[^\r\n]*/y;
  const fault = (start: number, problem: string): JsonRecord => ({
    line: locate(start).line,
    end: text.length,
    text: text.slice(start),
    members: () => {
      throw invalid(problem);
    },
  });
  let start = skipGap(inside ?? first);
  while (start < text.length && (inside === undefined || text[start] !== ']')) {
    const { end, closed } = byLine ? { end: after(lineEnd, text, start) as number, closed: true } : extent(text, start);
    if (!closed) return yield fault(start, 'The file ends before this row does. Is it cut off, or a bracket missing?');
    const own = text.slice(start, end);
    yield { line: locate(start).line, end, text: own, members: () => membersOf(own) };
    start = skipGap(end);
  }
  if (inside === undefined) return;
  if (start === text.length) yield fault(start, 'The file ends before its array does, so it may be cut off.');
  else if (text[first] === '[' && skipGap(start + 1) < text.length) {
    yield fault(skipGap(start + 1), 'The file goes on after its array has ended.');
  }
}

/** A string's own text, and anything else as JSON. */
export function jsonText(json: Json): string {
  const write = (part: Json): string => {
    if (part instanceof JsonNumber) return part.text;
    if (Array.isArray(part)) return `[${part.map(write).join(', ')}]`;
    if (!(part instanceof Map)) return JSON.stringify(part);
    return `{${[...part].map(([name, member]) => `${JSON.stringify(name)}: ${write(member)}`).join(', ')}}`;
  };
  return typeof json === 'string' ? json : write(json);
}
