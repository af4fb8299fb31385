import { qualifiedName } from '../../cql/names.ts';
import type { Prepared } from '../../cql/session.ts';
import { type BoundValue, UNSET } from '../../cql/statement.ts';
import { invalid, Refusal } from '../../errors.ts';
import { isCounterTable } from '../../schema/lookup.ts';
import type { Column } from '../../schema/model.ts';
import { quoteName } from '../../values/index.ts';
import { decodeFile } from '../files.ts';
import type { Reply } from '../outcome.ts';
import { count } from '../words.ts';
import { type CsvRecord, readCsv } from './csv.ts';
import { FieldReader } from './fields.ts';
import { type CopyJob, columnList } from './job.ts';

const MAX_LISTED_ROWS = 20;
const COMMON_DELIMITERS = [',', ';', '\t', '|'];

/** Imports every good record. The bad ones are listed with their reasons, and saved in a file to mend and import. */
export function importRows(job: CopyJob, stdin: string): Reply {
  const { host, file, options } = job;
  const importer = new Importer(job);
  const names = file?.split(',').map((name) => name.trim());
  const sources = names?.map((name) => [name, decodeFile(host.readFile(name), name, options.encoding)]);
  for (const [name, text] of sources ?? [['STDIN', stdin]]) importer.importFile(name, text);
  return importer.report();
}

class Importer {
  private readonly reader: FieldReader;
  private readonly notices = new Set<string>();
  /** The column of each field, in the order of the file. */
  private columns: readonly Column[];
  private readonly statement: Prepared;
  /** The column of each of the statement's markers. */
  private readonly targets: readonly Column[];
  private fieldOfMarker: readonly number[] = [];
  private recordCount = 0;
  private imported = 0;
  private readonly failures = { parse: 0, insert: 0 };
  private readonly rejectedText: string[] = [];
  private readonly reasons: Refusal[] = [];

  constructor(private readonly job: CopyJob) {
    const { session, table, options } = job;
    this.reader = new FieldReader(options);
    this.columns = job.columns ?? table.columns;
    const unknown = options.skipColumns.find((name) => !this.columns.some((column) => column.name === name));
    if (unknown) throw invalid(`SKIPCOLS names ${unknown}, which is not among the columns to copy.`);
    const kept = this.columns.filter(({ name }) => !options.skipColumns.includes(name));
    const key = [...table.partitionKey, ...table.clustering];
    const missing = key.filter((column) => !kept.includes(column));
    if (missing.length > 0)
      throw invalid(`COPY FROM needs the whole primary key, and ${columnList(missing)} is missing.`);
    const others = kept.filter((column) => !key.includes(column));
    this.targets = isCounterTable(table) ? [...others, ...key] : kept;
    this.statement = withoutSpan(() => session.prepare(writeStatement(job, this.targets, key)));
  }

  importFile(name: string, text: string): void {
    const { table, columns = table.columns, options } = this.job;
    let awaitsHeader = options.header;
    this.arrange(columns);
    readCsv(text, options, (record) => {
      if (record.text.trim() === '') return true;
      if (awaitsHeader && !record.problem) this.readHeader(record.fields);
      else if (++this.recordCount > options.skipRows) this.importRecord(name, record);
      awaitsHeader = false;
      return this.recordCount - options.skipRows < options.maxRows && !this.hasFailedTooOften();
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

  private arrange(columns: readonly Column[]): void {
    this.columns = columns;
    this.fieldOfMarker = this.targets.map((target) => columns.indexOf(target));
  }

  /** The columns that these fields name, if they name each of them once. */
  private columnsNamed(fields: readonly string[]): Column[] | undefined {
    const simplified = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
    const named: Column[] = [];
    for (const field of fields) {
      const column =
        this.columns.find(({ name }) => name === field) ??
        this.columns.find(({ name }) => simplified(name) === simplified(field));
      if (!column || named.includes(column)) return undefined;
      named.push(column);
    }
    return named.length === this.columns.length ? named : undefined;
  }

  /** cqlsh never looks at a header, and so puts fields into the wrong columns when their order is not the table's. */
  private readHeader(fields: readonly string[]): void {
    const named = this.columnsNamed(fields);
    if (named?.every((column, i) => column === this.columns[i])) return;
    if (named && !this.job.columns) {
      this.notices.add(
        `Fields were matched by the header's names. cqlsh goes by position, and needs (${columnList(named)}) after the table's name.`,
      );
      this.arrange(named);
    } else
      this.notices.add(`The header was skipped, and the fields were read by position as ${columnList(this.columns)}.`);
  }

  private importRecord(file: string, record: CsvRecord): void {
    let stage: 'parse' | 'insert' = 'parse';
    try {
      const values = this.valuesOf(record);
      stage = 'insert';
      this.job.session.execute(this.statement, { values });
      this.imported++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failures[stage]++;
      this.rejectedText.push(/[\r\n]$/.test(record.text) ? record.text : `${record.text}\n`);
      if (this.reasons.length === MAX_LISTED_ROWS) return;
      const { why, fields } = error.lesson;
      this.reasons.push(new Refusal(error.code, `Line ${record.line} of ${file}: ${error.message}`, { why, fields }));
    }
  }

  private valuesOf({ fields, problem, text }: CsvRecord): BoundValue[] {
    const { columns } = this;
    if (problem) throw invalid(`${problem} The row takes up ${count(text.trimEnd().split('\n').length, 'line')}.`);
    if (fields.length !== columns.length) {
      const other = COMMON_DELIMITERS.find((delimiter) => fields[0].split(delimiter).length === columns.length);
      const hint = other ? ` The file may need DELIMITER = '${other.replace('\t', '\\t')}'.` : '';
      throw invalid(`It has ${count(fields.length, 'field')}, and should have ${columnList(columns)}.${hint}`);
    }
    if (this.imported === 0 && this.columnsNamed(fields))
      throw invalid('It is a header. HEADER = true skips the first line.');
    if (text.includes('\\')) this.noteBackslashes(text);
    return this.targets.map((column, marker) => this.valueOf(column, fields[this.fieldOfMarker[marker]]));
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

/** A counter cannot be set, so, as in cqlsh, each field is added to it. */
function writeStatement({ table, options }: CopyJob, targets: readonly Column[], key: readonly Column[]): string {
  const name = qualifiedName(table.keyspace, table.name);
  const ttl = options.ttl === undefined ? '' : ` USING TTL ${options.ttl}`;
  if (!isCounterTable(table))
    return `INSERT INTO ${name} (${columnList(targets)}) VALUES (${targets.map(() => '?').join()})${ttl}`;
  const counters = targets.filter((column) => !key.includes(column)).map((column) => quoteName(column.name));
  if (counters.length === 0) throw invalid('COPY FROM needs at least one of the counters of this table.');
  const where = key.map((column) => `${quoteName(column.name)} = ?`).join(' AND ');
  return `UPDATE ${name}${ttl} SET ${counters.map((counter) => `${counter} = ${counter} + ?`).join()} WHERE ${where}`;
}

/** The user never wrote the statement that COPY prepares, so a refusal must not point into it. */
function withoutSpan<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, error.message, { why: error.lesson.why }) : error;
  }
}
