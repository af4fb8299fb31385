/** Reads the text of a field as a value. Whatever could mean two things is refused, never guessed at. */
import { invalid, type Refusal } from '../../errors.ts';
import {
  type CqlType,
  isNative,
  isNumberKind,
  NATIVE,
  type NativeType,
  parseText,
  type Value,
} from '../../values/index.ts';
import { excerpt } from '../../values/quoting.ts';
import { readComposite } from './composites.ts';
import { unguarded } from './csv.ts';
import { timeReader, with24Hours } from './time-format.ts';

/** How a file spells its values. */
export interface Conventions {
  /** Whether an apostrophe may stand before a field, to keep a spreadsheet from running it. */
  readonly guards: boolean;
  readonly nullText: string;
  readonly booleans: readonly [yes: string, no: string];
  readonly decimalSeparator: string;
  readonly thousandsSeparator: string;
  readonly timeFormat: string | undefined;
}

const OTHER_BOOLEANS: ReadonlyMap<string, boolean> = new Map([
  ...['true', 't', 'yes', 'y', '1'].map((word) => [word, true] as const),
  ...['false', 'f', 'no', 'n', '0'].map((word) => [word, false] as const),
]);
const RESPELLED: Readonly<Record<string, string>> = { '+': '', '−': '-', inf: 'Infinity' };
const NUMBER = /^(?:-?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|NaN|-?Infinity)$/i;
/** As milliseconds, a smaller number falls before 1973. It is more likely seconds, or a spreadsheet's count of days. */
const SMALL_TIMESTAMP = /^\d{4,11}$/;
const BELOW_MILLISECOND = /:\d\d[.,]\d{3}0*[1-9]/;
const MAX_TIME_CHARACTERS = 100;

export class FieldReader {
  private readonly respellTime: ((text: string) => string | undefined) | undefined;

  /** @param notices Takes remarks on fields that were read, each made once. */
  constructor(
    private readonly conventions: Conventions,
    readonly notices = new Set<string>(),
  ) {
    this.respellTime = conventions.timeFormat === undefined ? undefined : timeReader(conventions.timeFormat);
  }

  read(type: CqlType, written: string): Value {
    const { nullText, guards } = this.conventions;
    if (written === nullText) return null;
    const field = guards ? unguarded(written) : written;
    if (field === '' && written !== '' && isNative(type)) return parseText(type, field);
    const text = field.trim();
    if (type.kind === 'text' || type.kind === 'ascii') {
      if (text !== field) this.notices.add('Some text begins or ends with spaces. As in cqlsh, they were kept.');
      return parseText(type, field);
    }
    if (text === nullText || text === '') return null;
    return isNative(type) ? this.native(type, text) : readComposite(type, text, nullText, this.native.bind(this));
  }

  native(type: NativeType, text: string): Value {
    if (type.kind === 'text' || type.kind === 'ascii') return parseText(type, text);
    if (text === '') throw invalid(`An empty field is not a value of type ${type.name}.`);
    if (isNumberKind(type.kind)) {
      const digits = this.plainNumber(text);
      // Data frames write whole numbers as 7.0. Three zeros might be thousands, so those stay an error.
      return parseText(type, /int|counter/.test(type.kind) ? digits.replace(/\.00?$/, '') : digits);
    }
    switch (type.kind) {
      case 'boolean':
        return this.boolean(text);
      case 'timestamp':
        return this.timestamp(text);
      case 'date':
        return this.date(text);
      case 'time':
      case 'inet':
        // CQL would read 930 as nanoseconds after midnight, and 10.1 as the address 10.0.0.1.
        if (!/:|(?:\..*){3}/.test(text)) throw invalid(`'${excerpt(text)}' is not a value of type ${type.name}.`);
    }
    return parseText(type, type.kind === 'time' ? with24Hours(text).replace(/^\d\d:\d\d$/, '$&:00') : text);
  }

  private boolean(text: string): boolean {
    const word = text.toLowerCase();
    const [yes, no] = this.conventions.booleans;
    if (word === yes.toLowerCase() || word === no.toLowerCase()) return word === yes.toLowerCase();
    const value = OTHER_BOOLEANS.get(word);
    if (value === undefined)
      throw invalid(`'${excerpt(text)}' is neither ${yes} nor ${no}. BOOLSTYLE sets other words.`);
    if (value) this.notices.add(`'${word}' was read as true. Without BOOLSTYLE to say so, cqlsh would store false.`);
    return value;
  }

  /** A number as CQL spells it. */
  plainNumber(text: string): string {
    const { decimalSeparator, thousandsSeparator } = this.conventions;
    const refusal = (): Refusal => {
      const separators = /^[-+]?[\d.,'\s]+$/.test(text)
        ? ' DECIMALSEP and THOUSANDSSEP say how digits are separated.'
        : '';
      const remedy = /\p{N}/u.test(text) ? separators : ' If it stands for no value, NULL says so.';
      return invalid(`'${excerpt(text)}' is not a number.${remedy}`);
    };
    let plain = text.replace(/^\+(?=\w)|^−|inf$/gi, (mark) => RESPELLED[mark.toLowerCase()]);
    if (thousandsSeparator === ' ') plain = plain.replace(/\s/g, ' ');
    if (thousandsSeparator && plain.includes(thousandsSeparator)) {
      const [first, ...groups] = plain.split(decimalSeparator)[0].split(thousandsSeparator);
      if (!/^-?[1-9]\d{0,2}$/.test(first) || groups.length === 0 || groups.some((group) => group.length !== 3))
        throw refusal();
      plain = plain.replaceAll(thousandsSeparator, '');
    }
    if (decimalSeparator !== '.') {
      if (plain.includes('.')) throw refusal();
      plain = plain.replace(decimalSeparator, '.');
    }
    if (!NUMBER.test(plain)) throw refusal();
    return plain;
  }

  /** A day that starts with its year can be read in only one way, whatever separates its parts. */
  private isoTime(text: string): string {
    if (text.length > MAX_TIME_CHARACTERS) throw invalid(`'${excerpt(text)}' is too long for a day or a time.`);
    const respelled = this.respellTime?.(text);
    if (respelled && /%[yD]/.test(this.conventions.timeFormat ?? '')) {
      this.notices.add('Years of two digits were read as 1969 to 2068.');
    }
    if (BELOW_MILLISECOND.test(text)) this.notices.add('A timestamp holds milliseconds, so finer digits were dropped.');
    return respelled ?? text.replace(/^(\d{4})[/.](\d\d?)[/.]/, '$1-$2-');
  }

  private timestamp(text: string): Value {
    const iso = with24Hours(this.isoTime(text));
    if (SMALL_TIMESTAMP.test(iso)) {
      this.notices.add('A number in a timestamp column counts milliseconds, so some of these fall before 1974.');
    }
    if (/^-?\d+$/.test(iso)) return parseText(NATIVE.timestamp, iso);
    // CQL takes the 31st of a shorter month for its last day. In a file that is a mistake worth reporting.
    this.day(/^\d{4}-\d\d?-\d\d?/.exec(iso)?.[0], text);
    return parseText(NATIVE.timestamp, iso);
  }

  private date(text: string): Value {
    const iso = with24Hours(this.isoTime(text));
    return this.day(/^(?:[+-]\d*)?\d{4}-\d\d?-\d\d?(?=$|[T ]00:00(?::00(?:\.0+)?)?$)/.exec(iso)?.[0], text);
  }

  private day(day: string | undefined, text: string): Value {
    if (day) return parseText(NATIVE.date, day.replace(/-(\d)\b/g, '-0$1'));
    const format = this.conventions.timeFormat;
    const remedy = format
      ? `nor as DATETIMEFORMAT says, ${format}`
      : "and no DATETIMEFORMAT, such as '%d/%m/%Y', says how";
    throw invalid(`'${excerpt(text)}' is not written like 2024-03-09, ${remedy}.`);
  }
}
