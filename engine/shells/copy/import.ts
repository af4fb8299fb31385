/** COPY FROM. It imports every good row. The bad ones are listed with their reasons, and saved in a file to mend. */
import { type BoundValue, UNSET } from '../../cql/statement.ts';
import { attempt, type ErrorCode, invalid, type Lesson, Refusal } from '../../errors.ts';
import { isCounterTable, isKeyColumn } from '../../schema/lookup.ts';
import type { Column } from '../../schema/model.ts';
import { quoteName, type Value } from '../../values/index.ts';
import { decodeFile } from '../files.ts';
import type { Reply } from '../outcome.ts';
import { count } from '../words.ts';
import { csvSource } from './csv-source.ts';
import { FieldReader } from './fields.ts';
import { assureUnchanged, type CopyJob } from './job.ts';
import { jsonSource } from './json-source.ts';
import { Overwrites } from './overwrites.ts';
import type { FileRow, Source } from './source.ts';
import { type FileWrite, prepareWrite } from './write.ts';

const MAX_IMPORTED_ROWS = 2_000_000;
const MAX_LISTED_ROWS = 100;
const ROWS_PER_TURN = 1000;

export interface Rejection {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
  readonly code: ErrorCode;
  readonly lesson: Lesson;
}

interface OpenFile {
  readonly name: string;
  readonly length: number;
  readonly source: Source;
  readonly write: FileWrite;
  /** For a partition that has static values and no rows, which an export gives a row with no clustering key. */
  staticWrite?: FileWrite;
}

export class Importer {
  imported = 0;
  /** Whether it has come to the end of its last file. */
  readAll = false;
  readonly overwrites: Overwrites;
  /** The first of the rows that were rejected. */
  readonly rejections: Rejection[] = [];
  readonly notices = new Set<string>();
  private readonly reader: FieldReader;
  private readonly key: readonly Column[];
  private readonly files: readonly OpenFile[];
  private readonly turns: Generator<number>;
  private readonly failures = { parse: 0, insert: 0 };
  private readonly rejectedText: string[] = [];
  private nulls = 0;

  /** Every file is opened before any row is written, so that one which cannot be read leaves the table as it was. */
  constructor(
    private readonly job: CopyJob,
    stdin: string,
  ) {
    const { table, options } = job;
    this.reader = new FieldReader(options, this.notices);
    this.key = [...table.partitionKey, ...table.clustering];
    this.overwrites = new Overwrites(this.key);
    this.files = this.texts(stdin).map(([name, text]) => {
      const source = (options.format.startsWith('json') ? jsonSource : csvSource)(job, text, this.reader);
      return { name, length: text.length, source, write: prepareWrite(job, source.columns, this.key) };
    });
    this.turns = this.importAll();
  }

  get rejected(): number {
    return this.rejectedText.length;
  }

  /** Imports some more rows, and says how things stand. */
  run(): Reply {
    assureUnchanged(this.job);
    const { done: finished, value: share } = this.turns.next();
    const reply = this.report(finished === true);
    if (finished) return reply;
    const done = this.imported + this.rejected;
    return { ...reply, rest: { done, total: Math.ceil(done / share), run: () => this.run() } };
  }

  /** Commas part the names of several files, unless there is a file of that very name. */
  private texts(stdin: string): [name: string, text: string][] {
    const { host, file, options, withOption } = this.job;
    if (file === undefined) return [['STDIN', stdin]];
    const bytesOf = (name: string): [string, Uint8Array] => [name, host.readFile(name)];
    let files: [string, Uint8Array][];
    try {
      files = [bytesOf(file)];
    } catch {
      files = file.split(',').map((name) => bytesOf(name.trim()));
    }
    const fixes = ['windows-1252', 'utf-16']
      .map((name) => `ENCODING = '${name}'`)
      .map((option) => ({ title: `Add ${option}`, statement: withOption(option) }));
    return files.map(([name, bytes]) => [
      name,
      decodeFile(bytes, name, options.encoding, {
        why: 'ENCODING names the encoding of a file. Excel on Windows saves windows-1252, or utf-16 for “Unicode text”.',
        fixes,
      }),
    ]);
  }

  /** Pauses now and then, to give the share of the text that has been read. */
  private *importAll(): Generator<number> {
    const { skipRows, maxRows, maxParseErrors, maxInsertErrors } = this.job.options;
    const length = this.files.reduce((sum, file) => sum + file.length, 0);
    let before = 0;
    let seen = 0;
    for (const file of this.files) {
      for (const row of file.source.rows) {
        if (++seen <= skipRows) continue;
        if (seen - skipRows > maxRows) return;
        if (seen - skipRows > MAX_IMPORTED_ROWS) {
          const limit = `One import takes at most ${count(MAX_IMPORTED_ROWS, 'row')}, so this row and the rest were left out.`;
          return this.reject(file, row, invalid(limit));
        }
        this.importRow(file, row);
        if (this.failures.parse > maxParseErrors || this.failures.insert > maxInsertErrors) {
          this.notices.add(
            `The import stopped at line ${row.place.line}, at the limit of MAXPARSEERRORS or MAXINSERTERRORS.`,
          );
          return;
        }
        if (seen % ROWS_PER_TURN === 0) yield (before + row.place.end) / length;
      }
      before += file.length;
    }
    this.readAll = true;
  }

  private importRow(file: OpenFile, row: FileRow): void {
    let stage: 'parse' | 'insert' = 'parse';
    try {
      const read = row.open();
      let { write } = file;
      let values = write.columns.map((column) => cellOf(column, read));
      if (this.isOnlyStatic(write.columns, values)) {
        const statics = write.columns.filter(({ kind }) => kind === 'static' || kind === 'partition_key');
        file.staticWrite ??= prepareWrite(this.job, statics, this.job.table.partitionKey);
        write = file.staticWrite;
        values = write.columns.map((column) => cellOf(column, read));
      }
      const keyless = write.columns.find((column, i) => isKeyColumn(column) && isAbsent(values[i]));
      if (keyless) throw invalid(`Column ${quoteName(keyless.name)}: It is part of the key, so it needs a value.`);
      stage = 'insert';
      this.job.session.execute(write.statement, { values });
      this.imported++;
      for (const value of values) if (value === null) this.nulls++;
      if (write === file.write) this.overwrites.add(values.slice(-this.key.length) as Value[], row.place.line);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failures[stage]++;
      this.reject(file, row, error);
    }
  }

  private isOnlyStatic(columns: readonly Column[], values: readonly BoundValue[]): boolean {
    if (!isAbsent(values[values.length - 1]) || this.job.table.clustering.length === 0) return false;
    const filled = columns.filter((_, i) => !isAbsent(values[i])).map(({ kind }) => kind);
    return filled.includes('static') && !filled.includes('regular') && !filled.includes('clustering');
  }

  private reject({ name }: OpenFile, { place: { line, text } }: FileRow, { code, message, lesson }: Refusal): void {
    this.rejectedText.push(/[\r\n]/.test(text.slice(-1)) ? text : `${text}\n`);
    if (this.rejections.length === MAX_LISTED_ROWS) return;
    this.rejections.push({
      file: name,
      line,
      reason: message,
      code,
      lesson: { why: lesson.why, fields: lesson.fields },
    });
  }

  private report(finished: boolean): Reply {
    const { table, file } = this.job;
    const { rejected, rejections, overwrites } = this;
    const imported = `${count(this.imported, 'row')} imported`;
    const notices = [...this.job.notices, ...this.notices];
    if (overwrites.count > 0) notices.unshift(overwrites.describe(isCounterTable(table)));
    if (this.nulls > 0)
      notices.push(`As in cqlsh, each null was written as a tombstone: ${count(this.nulls, 'tombstone')} in all.`);
    if (!finished) notices.unshift('The import stopped before the end of the file. The rows up to there are stored.');
    const touched = { keyspace: table.keyspace, table: table.name };
    if (rejected === 0) {
      return { output: '', notices: [...notices, `${imported} from ${file ?? 'STDIN'}.`], summary: imported, touched };
    }
    const [first, ...others] = rejections.map((each) => `Line ${each.line} of ${each.file}: ${each.reason}`);
    notices.push(...others);
    if (rejected > rejections.length) notices.push(`${count(rejected - rejections.length, 'more row')} had faults.`);
    if (finished) notices.push(this.saveRejected());
    const summary = `${imported} and ${rejected.toLocaleString('en')} rejected`;
    const refusal = new Refusal(rejections[0].code, `${summary}. ${first}`, rejections[0].lesson);
    return { output: '', notices, refusal, summary, touched };
  }

  private saveRejected(): string {
    const { host, table, options } = this.job;
    const errorFile = options.errorFile ?? `import_${table.keyspace}_${table.name}.err`;
    const written = attempt(() => host.writeFile(errorFile, this.rejectedText.join('')));
    return written instanceof Refusal
      ? `The rejected rows were not saved. ${written.message}`
      : `The rejected rows are in ${errorFile}.`;
  }
}

function isAbsent(value: BoundValue): boolean {
  return value === null || value === UNSET;
}

function cellOf(column: Column, read: (column: Column) => BoundValue): BoundValue {
  try {
    return read(column) ?? (column.type.kind === 'counter' ? UNSET : null);
  } catch (error) {
    throw error instanceof Refusal ? invalid(`Column ${quoteName(column.name)}: ${error.message}`) : error;
  }
}
