import { invalid } from '../errors.ts';
import { excerpt } from './quoting.ts';
import { wellFormed } from './text.ts';

/** JSON as written. `JSON.parse` would round a bigint on the way, so a number keeps its digits. */
export type Json = null | boolean | string | JsonNumber | readonly Json[] | ReadonlyMap<string, Json>;

export class JsonNumber {
  constructor(readonly text: string) {}
}

const MAX_JSON_DEPTH = 200;

const TOKEN = /[ \t\r\n]*([[\]{},:]|"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+|.?)/sy;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;

/** Reads the first value in the text. Like Cassandra, it does not look at what follows. */
export function parseJson(text: string): Json {
  let token = '';
  let end = 0;

  function advance(): string {
    TOKEN.lastIndex = end;
    token = (TOKEN.exec(text) as RegExpExecArray)[1];
    end = TOKEN.lastIndex;
    return token;
  }

  function fail(wanted: string): never {
    const found = token === '' ? 'it ends' : `it has ${excerpt(token)}`;
    throw invalid(`This is not JSON: at character ${end - token.length + 1} ${found} where it needs ${wanted}.`);
  }

  function string(wanted: string): string {
    if (token[0] !== '"') fail(wanted);
    try {
      return wellFormed(JSON.parse(token));
    } catch {
      return fail('a closed string, with line breaks and backslashes escaped');
    }
  }

  function each(closer: string, readItem: () => void): void {
    if (advance() === closer) return;
    for (readItem(); advance() !== closer; readItem()) {
      if (token !== ',') fail(`a comma or ${closer}`);
      advance();
    }
  }

  function value(depth: number): Json {
    if (depth > MAX_JSON_DEPTH) throw invalid(`JSON may nest at most ${MAX_JSON_DEPTH} deep.`);
    if (token === '[') {
      const items: Json[] = [];
      each(']', () => items.push(value(depth + 1)));
      return items;
    }
    if (token === '{') {
      const members = new Map<string, Json>();
      each('}', () => {
        const key = string('a name in double quotes');
        if (advance() !== ':') fail('a colon');
        advance();
        members.set(key, value(depth + 1));
      });
      return members;
    }
    if (token === 'null') return null;
    if (token === 'true' || token === 'false') return token === 'true';
    return NUMBER.test(token) ? new JsonNumber(token) : string('a value');
  }

  advance();
  return value(0);
}

/**
 * An object's members by the names that their keys stand for. As in CQL, a key keeps its capitals only inside double
 * quotes of its own. Of two keys for one name, the one that had to be changed counts.
 */
export function membersByName(members: ReadonlyMap<string, Json>): Map<string, Json> {
  const named = new Map<string, Json>();
  for (const [key, member] of members) {
    const name = /^".*"$/s.test(key) ? key.slice(1, -1) : key.toLowerCase();
    if (name !== key || !named.has(name)) named.set(name, member);
  }
  return named;
}

export function keyOfName(name: string): string {
  return name === name.toLowerCase() ? name : `"${name}"`;
}

export function jsonString(text: string): string {
  return JSON.stringify(text).replace(/\\(?:u00([01][a-f])|.)/g, (sequence, code) =>
    code ? `\\u00${code.toUpperCase()}` : sequence,
  );
}
