/** Collections, tuples and user types in a field. They look like CQL, but the quotes round their parts are optional. */
import { invalid, type Refusal } from '../../errors.ts';
import {
  type CqlType,
  type Entry,
  isNative,
  type NativeType,
  toMap,
  toSet,
  type UserType,
  type Value,
} from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';

const QUOTED = /'([^']*(?:''[^']*)*)'|"([^"\\]*(?:(?:\\["\\]|"")[^"\\]*)*)"/y;
const BARE = /[^,\])}]*/y;
const BARE_KEY = /[^,:\])}]*/y;
/** A time or an address has colons of its own, so only one before a space ends it. */
const BARE_KEY_WITH_COLONS = /(?:[^,:\])}]|:(?!\s))*/y;
const CLOSERS: Readonly<Record<string, string>> = { '[': ']', '{': '}', '(': ')' };

type ReadNative = (type: NativeType, text: string) => Value;

export function readComposite(type: CqlType, text: string, nullText: string, readNative: ReadNative): Value {
  let at = 0;
  const misfit = (): Refusal => invalid(`'${excerpt(text)}' is not a value of type ${type.name}.`);

  function next(): string | undefined {
    while (/\s/.test(text[at] ?? '')) at++;
    return text[at];
  }

  function accept(mark: string): boolean {
    const found = next() === mark;
    if (found) at++;
    return found;
  }

  function match(pattern: RegExp): RegExpExecArray | null {
    next();
    pattern.lastIndex = at;
    return pattern.exec(text);
  }

  function word(bare: RegExp): string {
    const [whole, single, double] = match(QUOTED) ?? match(bare) ?? [''];
    at += whole.length;
    return single?.replaceAll("''", "'") ?? double?.replace(/[\\"](.)/g, '$1') ?? whole.trim();
  }

  function items<T>(openers: string, item: (index: number) => T): T[] {
    const opener = [...openers].find(accept);
    if (!opener) throw misfit();
    const found: T[] = [];
    while (!accept(CLOSERS[opener])) {
      if (found.length > 0 && !accept(',')) throw misfit();
      found.push(item(found.length));
    }
    return found;
  }

  function afterColon<T>(key: T): T {
    if (!accept(':')) throw misfit();
    return key;
  }

  /** Only a part of a tuple or a user type can be null. */
  function nullable(own: CqlType | undefined): Value {
    if (!own) throw misfit();
    const bare = match(BARE)?.[0] ?? '';
    if (![nullText, '', 'null', 'None'].includes(bare.trim())) return value(own);
    at += bare.length;
    return null;
  }

  function fields(own: UserType): Value {
    const values = own.fields.map((): Value => null);
    items('{', () => {
      const name = afterColon(word(BARE_KEY));
      const index = own.fields.findIndex((field) => field.name === name);
      if (index < 0) throw invalid(`The type ${own.typeName} has no field ${excerpt(name)}.`);
      values[index] = nullable(own.fields[index].type);
    });
    return values;
  }

  function value(own: CqlType, isKey = false): Value {
    if (isNative(own)) {
      const bare = !isKey ? BARE : ['time', 'timestamp', 'inet'].includes(own.kind) ? BARE_KEY_WITH_COLONS : BARE_KEY;
      if (match(bare)?.[0] === '') throw misfit();
      return readNative(own, word(bare));
    }
    switch (own.kind) {
      case 'list':
        return items('[', () => value(own.element));
      case 'set':
        return toSet(
          own.element,
          items('{[', () => value(own.element)),
        );
      case 'map':
        return toMap(
          own.key,
          items('{', (): Entry => [afterColon(value(own.key, true)), value(own.value)]),
        );
      case 'tuple':
        return items('([', (index) => nullable(own.elements[index]));
      case 'udt':
        return fields(own);
      case 'vector': {
        const elements = items('[', () => value(own.element));
        if (elements.length !== own.dimensions) throw misfit();
        return elements;
      }
    }
  }

  const result = value(type);
  if (next() !== undefined) throw misfit();
  return result;
}
