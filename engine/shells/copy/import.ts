import { type BoundValue, UNSET } from '../../cql/statement.ts';
import { invalid, Refusal } from '../../errors.ts';
import type { Column } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { decodeFile } from '../files.ts';
import type { Reply } from '../outcome.ts';
import { count } from '../words.ts';
import { type CsvRecord, readCsv } from './csv.ts';
import { FieldReader } from './fields.ts';
import { type CopyJob, columnList } from './job.ts';
import { checkDelimiter, columnsUnder, isHeader } from './layout.ts';
import { prepareWrite, type RecordWrite } from './write.ts';

const MAX_LISTED_ROWS = 20;

/** Imports every good record. The bad ones are listed with their reasons, and saved in a file to mend and import. */
export function importRows(job: CopyJob, stdin: string): Reply {
  const { host, file, options } = job;
  const importer = new Importer(job);
  const names = file?.split(',').map((name) => name.trim());
  const texts = names?.map((name) => [name, decodeFile(host.readFile(name), name, options.encoding)]);
  // Every file is opened before any row is written, so that one which cannot be read leaves the table as it was.
  const sources = (texts ?? [['STDIN', stdin]]).map(([name, text]) => importer.open(name, text));
  for (const source of sources) importer.importFile(source);
  return importer.report();
}

interface Source extends RecordWrite {
  readonly name: string;
  readonly text: string;
  /** The column of each field. */
  readonly columns: readonly Column[];
  readonly headerLine: number | undefined;
}

function isBlank({ fields, text }: CsvRecord): boolean {
  return fields.length > 1 ? fields.every((field) => field === '') : text.trim() === '';
}

class Importer {
  private readonly reader: FieldReader;
  private readonly notices = new Set<string>();
  private recordCount = 0;
  private imported = 0;
  private readonly failures = { parse: 0, insert: 0 };
  private readonly rejectedText: string[] = [];
  private readonly reasons: Refusal[] = [];

  constructor(private readonly job: CopyJob) {
    this.reader = new FieldReader(job.options);
  }

  open(name: string, text: string): Source {
    const { job } = this;
    let columns = job.columns ?? job.table.columns;
    let headerLine: number | undefined;
    readCsv(text, job.options, (first) => {
      if (isBlank(first)) return true;
      checkDelimiter(job, first, columns.length);
      if (job.options.header && !first.problem) {
        columns = columnsUnder(first.fields, job, this.notices);
        headerLine = first.line;
      }
      return false;
    });
    return { name, text, columns, headerLine, ...prepareWrite(job, columns) };
  }

  importFile(source: Source): void {
    const { options } = this.job;
    readCsv(source.text, options, (record) => {
      if (this.recordCount - options.skipRows >= options.maxRows || this.hasFailedTooOften()) return false;
      const isRow = record.line !== source.headerLine && !isBlank(record);
      if (isRow && ++this.recordCount > options.skipRows) this.importRecord(source, record);
      return true;
    });
  }

  report(): Reply {
    const { host, table, file, options } = this.job;
    const notices = [...this.notices, ...this.reader.notices];
    const [first, ...others] = this.reasons;
    const imported = `${count(this.imported, 'row')} imported`;
    if (!first) return { output: '', notices: [...notices, `${imported} from ${file ?? 'STDIN'}.`] };
    const rejected = this.rejectedText.length;
    notices.push(...others.map(({ message }) => message));
    if (rejected > this.reasons.length)
      notices.push(`${count(rejected - this.reasons.length, 'more row')} had faults.`);
    if (this.hasFailedTooOften())
      notices.push('The import stopped there, at the limit of MAXPARSEERRORS or MAXINSERTERRORS.');
    const errorFile = options.errorFile ?? `import_${table.keyspace}_${table.name}.err`;
    try {
      host.writeFile(errorFile, this.rejectedText.join(''));
      notices.push(`The rejected rows are in ${errorFile}.`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notices.push(`The rejected rows were not saved. ${error.message}`);
    }
    const refusal = new Refusal(first.code, `${imported} and ${rejected} rejected. ${first.message}`, first.lesson);
    return { output: '', notices, refusal };
  }

  private hasFailedTooOften(): boolean {
    const { maxParseErrors, maxInsertErrors } = this.job.options;
    return this.failures.parse > maxParseErrors || this.failures.insert > maxInsertErrors;
  }

  private importRecord(source: Source, record: CsvRecord): void {
    let stage: 'parse' | 'insert' = 'parse';
    try {
      const values = this.valuesOf(source, record);
      stage = 'insert';
      this.job.session.execute(source.statement, { values });
      this.imported++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failures[stage]++;
      this.rejectedText.push(/[\r\n]$/.test(record.text) ? record.text : `${record.text}\n`);
      if (this.reasons.length === MAX_LISTED_ROWS) return;
      const { why, fields } = error.lesson;
      this.reasons.push(
        new Refusal(error.code, `Line ${record.line} of ${source.name}: ${error.message}`, { why, fields }),
      );
    }
  }

  private valuesOf({ columns, fieldOfMarker }: Source, { fields, problem, text }: CsvRecord): BoundValue[] {
    if (problem) throw invalid(`${problem} The row takes up ${count(text.trimEnd().split('\n').length, 'line')}.`);
    if (fields.length !== columns.length) {
      throw invalid(`It has ${count(fields.length, 'field')}, and needs ${columns.length}: ${columnList(columns)}.`);
    }
    if (this.imported === 0 && isHeader(fields, columns)) {
      throw invalid('It is a header. HEADER = true skips the first line, and SKIPROWS the lines after that.');
    }
    if (text.includes('\\')) this.noteBackslashes(text);
    return fieldOfMarker.map((field) => this.valueOf(columns[field], fields[field]));
  }

  private valueOf({ name, type, kind }: Column, field: string): BoundValue {
    try {
      const value = this.reader.read(type, field);
      if (value !== null) return value;
      if (kind === 'partition_key' || kind === 'clustering')
        throw invalid('It is part of the key, so it needs a value.');
      return type.kind === 'counter' ? UNSET : null;
    } catch (error) {
      throw error instanceof Refusal ? invalid(`Column ${quoteName(name)}: ${error.message}`) : error;
    }
  }

  private noteBackslashes(text: string): void {
    if (this.job.options.escape === '\\' && /\\\w/.test(text.replaceAll('\\\\', ''))) {
      this.notices.add(`A backslash before an ordinary character was kept. cqlsh drops it, unless ESCAPE = '"'.`);
    }
  }
}
