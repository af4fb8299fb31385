/** Works out how a file writes its nulls, numbers and days. Where two readings fit and differ, it asks. */
import { NATIVE } from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { FieldReader } from '../copy/fields.ts';
import { timeWriter } from '../copy/time-format.ts';
import { NUMBER_MARKS } from './number-marks.ts';
import { type ImportSettings, optionsFrom } from './settings.ts';
import { numbersIn, readEach } from './types.ts';

export interface Question {
  readonly text: string;
  readonly answers: readonly { readonly title: string; readonly settings: ImportSettings }[];
}

interface Sampled {
  readonly name: string;
  /** Trimmed, and none is empty or null. */
  readonly texts: readonly string[];
}

const NULLS = ['NULL', 'null', 'NA', 'N/A', 'n/a', '#N/A', '\\N', 'None', '-'];
const NUMBER_SHAPE = /^[-+−]?[\d.,][\d.,'\s]*(?:e[-+]?\d+)?$/i;
const DAY_SHAPE = /\d\D+\d/;
const SEPARATORS: readonly ImportSettings[] = NUMBER_MARKS.map(([DECIMALSEP, THOUSANDSSEP = '']) => ({
  DECIMALSEP,
  THOUSANDSSEP,
}));
const DAY_FORMATS: readonly ImportSettings[] = ['%Y', '%y']
  .flatMap((year) => [
    ...['/', '-'].flatMap((mark) => [`%d${mark}%m${mark}${year}`, `%m${mark}%d${mark}${year}`]),
    `%d.%m.${year}`,
    ...['%b', '%B'].flatMap((month) => [`%d ${month} ${year}`, `%d-${month}-${year}`, `${month} %d, ${year}`]),
  ])
  .map((DATETIMEFORMAT) => ({ DATETIMEFORMAT }));

/** A word is taken for null only where it stands among numbers or days, since NA is also Namibia. */
export function suggestNull(columns: readonly Sampled[]): ImportSettings {
  const standsOut = (word: string, { texts }: Sampled): boolean =>
    texts.includes(word) &&
    texts.some((text) => text !== word) &&
    texts.every((text) => text === word || /^[-+]?\d/.test(text));
  const NULL = NULLS.find((word) => columns.some((column) => standsOut(word, column)));
  return NULL === undefined ? {} : { NULL };
}

type Read = (reader: FieldReader, texts: readonly string[]) => readonly string[] | undefined;

/** A few strays, such as `unknown` among amounts, must not hide how the rest of their column is written. */
function withoutStrays(columns: readonly Sampled[], shape: RegExp): Sampled[] {
  return columns.map(({ name, texts }) => {
    const shaped = texts.filter((text) => shape.test(text));
    return { name, texts: 2 * shaped.length >= texts.length ? shaped : [] };
  });
}

/** The candidate that reads the most columns, or a question if several do and they disagree. */
function choose(
  columns: readonly Sampled[],
  candidates: readonly ImportSettings[],
  read: Read,
  trustFirst: boolean,
): ImportSettings | Question {
  const filled = columns.filter(({ texts }) => texts.length > 0);
  const readings = candidates.map((settings) => {
    const reader = new FieldReader(optionsFrom(settings));
    const values = filled.map(({ texts }) => read(reader, texts));
    return { settings, values, score: values.filter(Boolean).length };
  });
  const most = Math.max(...readings.map(({ score }) => score));
  const [best, ...rivals] = readings.filter(({ score }) => score === most);
  if (trustFirst && best === readings[0]) return best.settings;
  for (const rival of rivals) {
    for (const [column, { name, texts }] of filled.entries()) {
      const row = texts.findIndex((_, i) => best.values[column]?.[i] !== rival.values[column]?.[i]);
      if (row < 0) continue;
      const answers = [best, rival].map(({ settings, values }) => ({
        title: values[column]?.[row] ?? 'Text',
        settings,
      }));
      return { text: `What does ${excerpt(texts[row])} mean in “${excerpt(name)}”?`, answers };
    }
  }
  return best.settings;
}

/** In a file with commas between its fields, a point is a decimal point unless some number says otherwise. */
export function suggestSeparators(columns: readonly Sampled[], delimiter: string): ImportSettings | Question {
  return choose(withoutStrays(columns, NUMBER_SHAPE), SEPARATORS, numbersIn, delimiter[0] === ',');
}

export function suggestDayFormat(columns: readonly Sampled[]): ImportSettings | Question {
  const inWords = timeWriter('%e %B %Y');
  const read: Read = (reader, texts) =>
    readEach(texts, (text) => inWords(Number(reader.native(NATIVE.timestamp, text))).trim());
  return choose(withoutStrays(columns, DAY_SHAPE), [{ DATETIMEFORMAT: '' }, ...DAY_FORMATS], read, true);
}
