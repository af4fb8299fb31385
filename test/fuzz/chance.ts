import { type Random, seededRandom } from '../../engine/random.ts';

/** What sits at the edges of lexers, numbers, encodings and JavaScript's own objects. */
const NUMBERS = `0 -0 -1 1.5 255 65536 2147483647 2147483648 -2147483649 9007199254740993 9223372036854775807
  -9223372036854775808 18446744073709551616 1e308 1e999999999 1e-999999999 NaN Infinity null`.split(/\s+/);
const AWKWARD = [
  ...NUMBERS,
  ...`nil true {} [] () "" ''`.split(' '),
  ...`' " '' $$ /* */ -- // # ; , . .. ( ) [ ] { } < > = => ? : :a * - + % | \\ \\x \\u #{ 0x 0xf e E+`.split(' '),
  ...['__proto__', 'constructor', 'toString'].flatMap((name) => [name, `'${name}'`, `"${name}"`]),
  ...['\0', '\r', '\n', '\r\n', '\t', '\u00a0', '\ufeff', '\ud800', '🙂', '‘', '’', '“', '–', 'İ', 'cqlsh> ', '... '],
];
const WORD = /'[^']*'|"[^"]*"|[\w.]+|\s+|./gs;
/** Long enough to overflow a stack, or to show work that grows with the square. */
const REPEATS = [3, 300, 20_000];

/** Seeded choices, and the slips that they make in text and bytes. */
export class Chance {
  private readonly random: Random;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  below(limit: number): number {
    return Math.floor(this.random() * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** `text` with one to three slips. Some bring in words of `other`. */
  mutate(text: string, other: string): string {
    const words: string[] = text.match(WORD) ?? [];
    const foreign = other.match(WORD) ?? [''];
    for (let slips = this.pick([1, 1, 1, 1, 2, 3]); slips > 0; slips--) {
      const at = this.below(words.length + 1);
      const like = (word: string): boolean => kindOf(word) === kindOf(words[at] ?? '');
      const some = 1 + this.below(4);
      const stretch = words.slice(at, at + some).join('');
      const from = this.below(foreign.length);
      const values = words.flatMap((word, i) => (kindOf(word) === 'value' ? i : []));
      const value = this.pick(values) ?? at;
      // Half of the slips keep to the grammar, and so reach past the parser.
      const gentle = [
        () =>
          words.splice(
            value,
            1,
            this.pick(/^\d/.test(words[value] ?? '') ? NUMBERS : AWKWARD.map((word) => `'${word}'`)),
          ),
        () => words.splice(value, 1, this.pick(NUMBERS)),
        () => words.splice(value, 1, this.within(words[value] ?? '')),
        () => words.splice(at, 1, this.pick([...foreign, ...words].filter(like)) ?? ''),
      ];
      const rough = [
        () => words.splice(at, some),
        () => words.splice(at),
        () => words.splice(at, this.below(2), this.pick(AWKWARD)),
        () => words.splice(value, 1, this.pick(AWKWARD)),
        () => words.splice(at, this.below(3), ...foreign.slice(from, from + 2 * some)),
        () => words.splice(at, 0, stretch.slice(0, 50).repeat(this.pick(REPEATS))),
        () => words.splice(at, 1, this.within(words[at] ?? '')),
      ];
      this.pick(this.below(2) ? gentle : rough)();
    }
    return words.join('');
  }

  mutateBytes(bytes: Uint8Array): Uint8Array {
    const changed = [...bytes];
    const at = this.below(changed.length);
    // Most slips keep the length, so that what holds these bytes stays whole.
    if (bytes.length > 0 && this.below(2)) return bytes.with(at, this.pick([0, 1, 0x7f, 0x80, 0xff, this.below(256)]));
    this.pick([
      () => changed.splice(at, 4, this.pick([0, 0x7f, 0x80, 0xff]), 0xff, 0xff, this.pick([0xfd, 0xfe, 0xff])),
      () => changed.splice(at, 1 + this.below(8)),
      () => changed.splice(at, 0, this.below(256)),
      () => changed.splice(at),
    ])();
    return Uint8Array.from(changed);
  }

  /** A slip inside one word, where a date, a filter or JSON may be. */
  private within(word: string): string {
    const at = this.below(word.length + 1);
    const added = this.below(2)
      ? this.pick(AWKWARD)
      : word.slice(at, at + 1 + this.below(3)).repeat(this.pick(REPEATS));
    return word.slice(0, at) + added + word.slice(at + this.below(2));
  }
}

function kindOf(word: string): string {
  return /^['"\d]/.test(word) ? 'value' : /^\w/.test(word) ? 'name' : word.trim() && 'mark';
}
