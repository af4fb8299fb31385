import type { ReactNode } from 'react';
import { type ImportSettings, NUMBER_MARKS } from '../../engine/index.ts';
import { Choice, type Options, TextField } from './Choice.tsx';

const FORMATS: Options = [
  ['spreadsheet', 'CSV'],
  ['csv', 'CSV from cqlsh'],
  ['json', 'JSON or JSON Lines'],
];
const ENCODINGS: Options = [
  ['utf-8', 'UTF-8'],
  ['windows-1252', 'Windows, Western'],
  ['utf-16', 'UTF-16'],
  ['windows-1250', 'Windows, Central European'],
  ['windows-1251', 'Windows, Cyrillic'],
  ['macintosh', 'Mac Roman'],
  ['shift_jis', 'Shift JIS'],
  ['gb18030', 'GB 18030'],
];
const DELIMITERS: Options = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  [', ', 'Comma and space'],
  ['; ', 'Semicolon and space'],
  ['\t', 'Tab'],
  ['|', 'Bar'],
];
const HEADERS: Options = [
  ['true', 'Names the fields'],
  ['false', 'Is a row'],
];
const NUMBERS: Options = NUMBER_MARKS.map((marks) => [marks, `1${marks.slice(1)}234${marks[0]}5`]);

interface ReadingOptionsProps {
  readonly settings: ImportSettings;
  /** The file cannot be read as things are, so the options are the way on. */
  readonly needed: boolean;
  readonly onChange: (change: ImportSettings) => void;
}

function gist({ FORMAT, DELIMITER, HEADER, SKIPROWS, NULL, DECIMALSEP, DATETIMEFORMAT }: ImportSettings): string {
  const titleOf = (options: Options, value: string | undefined): string | undefined =>
    options.find(([own]) => own === value)?.[1];
  return [
    titleOf(FORMATS, FORMAT),
    DELIMITER && `split at each ${titleOf(DELIMITERS, DELIMITER)?.toLowerCase()}`,
    Number(SKIPROWS) > 0 && `${SKIPROWS} skipped at the top`,
    HEADER && (HEADER === 'true' ? 'a header' : 'no header'),
    NULL && `${NULL} for null`,
    DECIMALSEP === ',' && 'decimal commas',
    DATETIMEFORMAT && `days as ${DATETIMEFORMAT}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function ReadingOptions({ settings, needed, onChange }: ReadingOptionsProps): ReactNode {
  const { FORMAT = 'spreadsheet', DECIMALSEP = '.', THOUSANDSSEP = '' } = settings;
  const bound = (name: keyof ImportSettings, fallback = ''): { value: string; onChange: (value: string) => void } => ({
    value: settings[name] ?? fallback,
    onChange: (value) => onChange({ [name]: value }),
  });
  return (
    <details open={needed || undefined}>
      <summary>
        How to read the file <span className="muted">{gist(settings)}</span>
      </summary>
      <div className="file-fields">
        <Choice label="Format" options={FORMATS} {...bound('FORMAT', FORMAT)} />
        <Choice label="Encoding" options={ENCODINGS} {...bound('ENCODING', 'utf-8')} />
        <TextField label="Days" placeholder="%Y-%m-%d" {...bound('DATETIMEFORMAT')} />
        {FORMAT !== 'json' && (
          <>
            <Choice
              label="Numbers"
              options={NUMBERS}
              value={DECIMALSEP + THOUSANDSSEP}
              onChange={(marks) => onChange({ DECIMALSEP: marks[0], THOUSANDSSEP: marks.slice(1) })}
            />
            <Choice label="Delimiter" options={DELIMITERS} {...bound('DELIMITER', ',')} />
            <TextField label="Lines to skip at the top" placeholder="0" {...bound('SKIPROWS')} />
            <Choice label="First line" options={HEADERS} {...bound('HEADER', 'true')} />
            <TextField label="Null" placeholder="an empty field" {...bound('NULL')} />
          </>
        )}
      </div>
    </details>
  );
}
