/** The engine's entry point. The page and the command line import nothing else from it. */

export * from './attach/index.ts';
export type { SerialConsistency } from './cluster/request.ts';
export { CONSISTENCY_LEVELS, type Consistency } from './cluster/request.ts';
export { Trace } from './cluster/trace.ts';
export { statementAt } from './cql/assist/cursor.ts';
export type { Colour } from './cql/assist/highlight.ts';
export type { Answer, CqlSession, ExecuteOptions, Prepared } from './cql/session.ts';
export {
  type BoundValue,
  type ColumnSpec,
  type Result,
  type RowsResult,
  type SchemaChange,
  UNSET,
} from './cql/statement.ts';
export { Database } from './database.ts';
export * from './errors.ts';
export * from './inspect/index.ts';
export { checkLesson } from './learn/check.ts';
export type { Scorecard } from './learn/design.ts';
export { type Fault, MAX_DOCUMENT_CHARACTERS } from './learn/document.ts';
export { type LessonPlan, type Prediction, readCourse, readLesson, type Term } from './learn/format.ts';
export { GLOSSARY } from './learn/glossary.ts';
export {
  isFinished,
  type LessonRecord,
  mergeRecords,
  type Progress,
  readProgress,
  writeProgress,
} from './learn/progress.ts';
export type { Verdict as TaskVerdict } from './learn/sitting.ts';
export type * from './model/index.ts';
export { MAX_CANDIDATES, WORKLOAD_BOUNDS } from './model/limits.ts';
export { type Carrier, deflate, inflate } from './persist/gzip.ts';
export type { Entries, Store } from './persist/store.ts';
export { damaged } from './persist/unreadable.ts';
export type { Keyspace, Schema } from './schema/model.ts';
export type * from './served.ts';
export { Activity, type Watched } from './service/activity/activity.ts';
export type { ActivityReport, Arrival, Tally, Work } from './service/activity/report.ts';
export { onlyReads, type Sent } from './service/activity/sent.ts';
export type { CatalogKeyspace, CatalogTable } from './service/catalog.ts';
export { Host } from './service/host.ts';
export type * from './service/import-plan.ts';
export type { Engine, Parcel, Whereabouts } from './service/places.ts';
export type * from './service/protocol.ts';
export type { Outcome } from './service/protocol.ts';
export { reply } from './service/reply.ts';
export { type Client, Service } from './service/service.ts';
export { MAX_FILE_BYTES } from './shells/files.ts';
export { DEFAULT_SHARDS, MAX_GENERATED_ROWS } from './shells/generate/limits.ts';
export type { Outcome as ShellOutcome } from './shells/index.ts';
export {
  decodeFile,
  fileTrace,
  HIGHLIGHTERS,
  LANGUAGE_NAMES,
  type Language,
  type LanguageName,
  type LanguageShell,
  loadLanguage,
  locator,
  type ScriptStatement,
  Shell,
  type ShellHost,
  splitScript,
} from './shells/index.ts';
export { NUMBER_MARKS } from './shells/survey/number-marks.ts';
export {
  type CqlType,
  EMPTY,
  type Integer,
  integer,
  isNative,
  isNumberKind,
  NATIVE,
  type NativeKind,
  type NativeType,
  parseText,
  plainText,
  type TypeSpec,
  toMap,
  toSet,
  typeFromSpec,
  type Value,
  wellFormed,
} from './values/index.ts';
export { quoteName } from './values/quoting.ts';
