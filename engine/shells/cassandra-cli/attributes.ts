/** Reads what follows `with`. Names go by any case, and the last of two wins. */
import { invalid } from '../../errors.ts';
import type { Attribute, Literal, Pair } from './ast.ts';
import type { Client } from './client.ts';

export class Attributes<Name extends string> {
  private readonly byName = new Map<string, Attribute>();

  constructor(client: Client, given: readonly Attribute[], owner: string, known: readonly string[]) {
    for (const attribute of given) {
      const name = attribute.name.text.toLowerCase();
      if (!known.includes(name)) client.refuseName(`${owner} has no attribute`, attribute.name, known);
      this.byName.set(name, attribute);
    }
  }

  get(name: Name): Attribute | undefined {
    return this.byName.get(name);
  }

  word(name: Name): Literal | undefined {
    const value = this.get(name)?.value;
    if (value?.kind !== 'hash' && value?.kind !== 'list') return value;
    throw invalid(`${name} takes a single value.`, { span: value });
  }

  number(name: Name, most = 2 ** 31 - 1): number | undefined {
    const word = this.word(name);
    if (!word) return undefined;
    const value = word.kind === 'integer' || word.kind === 'decimal' ? Number(word.text) : Number.NaN;
    if (value >= 0 && value <= most) return value;
    throw invalid(`${name} takes a number from 0 to ${most}, without quotes.`, { span: word });
  }

  /** As in Java, any word but true is false. */
  flag(name: Name): boolean | undefined {
    const word = this.word(name);
    return word && word.text.toLowerCase() === 'true';
  }

  /** `{a: 1}`, or as older versions wrote it, `[{a: 1}]`. `null` is a map without entries. */
  pairs(name: Name): readonly Pair<Literal>[] | undefined {
    const value = this.get(name)?.value;
    if (!value || value.kind === 'hash') return value?.pairs;
    if (value.kind === 'list') return value.hashes.flatMap(({ pairs }) => pairs);
    if (value.text === 'null') return [];
    throw invalid(`${name} takes options in braces, such as {name: value}.`, { span: value });
  }
}
