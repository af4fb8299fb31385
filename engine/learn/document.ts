/** Reads the files that people write by hand, and says on which line each fault lies. */
import * as v from 'valibot';
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';

/** About fifty times the longest lesson that ships. */
export const MAX_DOCUMENT_CHARACTERS = 250_000;

/** The keys and positions that lead from the top of a file to one of its fields. */
export type Path = readonly (string | number)[];

export interface Fault {
  readonly line: number;
  readonly message: string;
}

export type Reading<Content> =
  | { readonly content: Content; readonly faults?: undefined; faultAt(path: Path, message: string): Fault }
  | { readonly content?: undefined; readonly faults: readonly Fault[] };

const QUOTING = 'Text that holds ": " or " #", or starts with a symbol, needs quotes or a | block.';

export const Text = v.pipe(v.string(`must be text. ${QUOTING}`), v.trim(), v.nonEmpty('is empty.'));

export const Whole = v.pipe(
  v.string('must be a whole number.'),
  v.regex(/^\d{1,15}$/, 'must be a whole number, in digits only.'),
  v.transform(Number),
);

export const Id = v.pipe(
  Text,
  v.regex(/^[a-z0-9][a-z0-9-]{0,59}$/, 'must be up to 60 small letters, digits and hyphens, such as my-first-lesson.'),
);

export function oneOf<const Options extends readonly string[]>(options: Options): v.PicklistSchema<Options, string> {
  return v.picklist(options, `must be one of: ${options.join(', ')}.`);
}

export function listOf<Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, string> {
  return v.array(item, 'must be a list, with "- " before each item.');
}

/** A misspelt field is a fault, since passing over it would quietly change what the file means. */
export function fields<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, (issue: v.StrictObjectIssue) => string> {
  const names = Object.keys(entries).join(', ');
  return v.strictObject(entries, ({ expected }) => {
    if (expected === 'Object') return `must have the fields ${names}.`;
    return expected === 'never' ? `is not a field here. The fields are ${names}.` : 'is missing.';
  });
}

/** As a person would point to it: `tasks 2 › goal 1 › hint`. */
function nameOf(path: Path): string {
  const steps = path.map((step, at) => (typeof step === 'number' ? ` ${step + 1}` : `${at > 0 ? ' › ' : ''}${step}`));
  return steps.join('') || 'The file';
}

/** Text that was copied from a web page has no-break spaces where YAML needs plain ones: in and just after a line's key. */
function mended(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0-]*(?:\w+:\u00a0)?/gm, (start) => start.replaceAll('\u00a0', ' '));
}

/** Reads YAML, and so JSON too. Every scalar stays text, so that `no` and `1.10` mean what they say. */
export function readDocument<Schema extends v.GenericSchema>(
  text: string,
  schema: Schema,
): Reading<v.InferOutput<Schema>> {
  const refused = (message: string, line = 1): Reading<never> => ({ faults: [{ line, message }] });
  if (text.length > MAX_DOCUMENT_CHARACTERS) {
    return refused(`The file is longer than the limit of ${MAX_DOCUMENT_CHARACTERS.toLocaleString('en')} characters.`);
  }
  const lineCounter = new LineCounter();
  const options = { schema: 'failsafe', lineCounter, prettyErrors: false };
  const source = mended(text);
  const document = parseDocument(source, options);
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const advice = /indent|tab/i.test(error.message) ? '' : ` ${QUOTING}`;
    return refused(`This is not well-formed YAML. ${error.message}.${advice}`, lineCounter.linePos(error.pos[0]).line);
  }

  const cutShort: Fault[] = [];
  visit(document, {
    Scalar(_, { type, comment, range }) {
      // As in "rule #1" or Ruby's "#{n}". A comment that is meant as one has a space after its mark.
      if (type !== 'PLAIN' || !range || !/^\S/.test(comment ?? '') || !/^ +#/.test(source.slice(range[1]))) return;
      cutShort.push({
        line: lineCounter.linePos(range[1]).line,
        message: `" #" starts a comment, which cuts this text short. ${QUOTING}`,
      });
    },
  });
  if (cutShort.length > 0) return { faults: cutShort };

  const lineOf = (path: Path): number => {
    if (path.length === 0) return 1;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : lineOf(path.slice(0, -1));
  };
  const faultAt = (path: Path, message: string): Fault => ({
    line: lineOf(path),
    message: `${nameOf(path)} ${message}`,
  });

  let data: unknown;
  try {
    data = document.toJS();
  } catch (cause) {
    return refused(`This is not well-formed YAML. ${(cause as Error).message}. ${QUOTING}`);
  }
  const { success, output, issues } = v.safeParse(schema, data, { abortPipeEarly: true });
  if (success) return { content: output, faultAt };
  const faults = issues.map(({ path = [], message }) => faultAt(path.map(({ key }) => key) as Path, message));
  return { faults: faults.toSorted((a, b) => a.line - b.line) };
}
