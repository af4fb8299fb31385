import type { Cluster } from '../cluster/cluster.ts';
import { invalid, Refusal, type Span } from '../errors.ts';
import type { RingNode } from '../ring/model.ts';
import type { Keyspace, Table } from '../schema/model.ts';
import { unknownWord } from './misspelt.ts';

export interface Word {
  /** Without its quotes. */
  readonly text: string;
  readonly span: Span;
}

/** The words of a `:` command or a tool's command line, taken one at a time. Every refusal points at the word at fault. */
export class Arguments {
  readonly #words: Word[];
  /** Shown when a word is missing or left over. */
  usage = '';

  constructor(
    readonly line: string,
    readonly cluster: Cluster,
  ) {
    this.#words = Array.from(line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g), (match) => ({
      text: match[1] ?? match[2] ?? match[0],
      span: { start: match.index, end: match.index + match[0].length },
    }));
  }

  peek(): Word | undefined {
    return this.#words[0];
  }

  optional(): Word | undefined {
    return this.#words.shift();
  }

  next(what: string): Word {
    const word = this.optional();
    if (word) return word;
    throw new Refusal('syntax', `This command needs ${what}. Usage: ${this.usage}`);
  }

  rest(): Word[] {
    return this.#words.splice(0);
  }

  end(): void {
    const extra = this.peek();
    if (extra)
      throw new Refusal('syntax', `${extra.text} is one word too many. Usage: ${this.usage}`, { span: extra.span });
  }

  /** Takes out a switch, wherever it stands. */
  flag(...spellings: string[]): boolean {
    const at = this.#words.findIndex(({ text }) => spellings.includes(text));
    if (at >= 0) this.#words.splice(at, 1);
    return at >= 0;
  }

  /** Takes out an option and its value, wherever they stand. */
  option(...spellings: string[]): Word | undefined {
    const at = this.#words.findIndex(({ text }) => spellings.includes(text.split('=')[0]));
    if (at < 0) return undefined;
    const [{ text, span }] = this.#words.splice(at, 1);
    if (text.includes('=')) return { text: text.slice(text.indexOf('=') + 1), span };
    const [value] = this.#words.splice(at, 1);
    if (!value) throw new Refusal('syntax', `${text} needs a value. Usage: ${this.usage}`, { span });
    return value;
  }

  /** Refuses any option that was not taken out, so that none is accepted and ignored. */
  noMoreOptions(): void {
    const option = this.#words.find(({ text }) => /^--?[a-z]/i.test(text));
    if (option)
      throw invalid(`Ringside does not support the option ${option.text} here. Usage: ${this.usage}`, {
        span: option.span,
      });
  }

  unknown(message: string, { text, span }: Word, known: Iterable<string>): Refusal {
    return unknownWord(message, this.line, text, span, known);
  }

  /** One of a fixed set of words, in any case. */
  choice<T extends string>(word: Word, what: string, choices: readonly T[]): T {
    const found = choices.find((choice) => choice.toLowerCase() === word.text.toLowerCase());
    if (found !== undefined) return found;
    throw this.unknown(`${word.text} is not ${what}; there are ${choices.join(', ')}.`, word, choices);
  }

  /** Finds a node by its name, address or host id. */
  node(word: Word): RingNode {
    const { nodes } = this.cluster.ring;
    const node =
      nodes.find(({ name }) => name === word.text) ??
      nodes.find((each) => [each.address, each.hostId].includes(word.text));
    if (node) return node;
    const names = nodes.map(({ name }) => name);
    throw this.unknown(`There is no node ${word.text}. The command :nodes lists them.`, word, names);
  }

  /** The nodes that some words name. Each is a node, a rack, a data centre, `DC/RACK` or `all`. */
  nodes(words: readonly Word[]): RingNode[] {
    const { nodes } = this.cluster.ring;
    const namings: ((node: RingNode) => string)[] = [
      ({ name }) => name,
      ({ address }) => address,
      ({ dc }) => dc,
      ({ rack }) => rack,
      ({ dc, rack }) => `${dc}/${rack}`,
      () => 'all',
    ];
    const chosen = words.flatMap((word) => {
      const naming = namings.find((nameOf) => nodes.some((node) => nameOf(node) === word.text));
      if (naming) return nodes.filter((node) => naming(node) === word.text);
      const known = namings.flatMap((nameOf) => nodes.map(nameOf));
      throw this.unknown(
        `There is no node, rack or data centre ${word.text}. The command :nodes lists them.`,
        word,
        known,
      );
    });
    return nodes.filter((node) => chosen.includes(node));
  }

  /** Unlike CQL, the tools take a name with its capitals as they are. */
  keyspace(word: Word): Keyspace {
    const { keyspaces } = this.cluster.schema;
    const keyspace = keyspaces.get(word.text);
    if (keyspace) return keyspace;
    throw this.unknown(`There is no keyspace ${word.text}.`, word, keyspaces.keys());
  }

  table(keyspace: Keyspace, word: Word): Table {
    const table = keyspace.tables.get(word.text);
    if (table) return table;
    throw this.unknown(`Keyspace ${keyspace.name} has no table ${word.text}.`, word, keyspace.tables.keys());
  }
}

/** The two halves of a word such as `shop.orders`, or the word alone. */
export function splitAtDot({ text, span }: Word): [Word, Word?] {
  const dot = text.indexOf('.');
  if (dot < 0) return [{ text, span }];
  return [
    { text: text.slice(0, dot), span: { start: span.start, end: span.start + dot } },
    { text: text.slice(dot + 1), span: { start: span.start + dot + 1, end: span.end } },
  ];
}
