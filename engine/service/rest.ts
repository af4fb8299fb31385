/**
 * The rest of the engine: what a first visit can do without until it has shown its first result.
 *
 * Everywhere else these are ordinary imports, and in Node they are just that. The page's build (`scripts/on-demand.js`)
 * leaves them out of the worker's first script. Only the starter sample and its first query run before `fetchRest` has
 * brought them, so any function that those two do not call may be listed.
 */

export { complete } from '../cql/assist/complete.ts';
export { helpAt } from '../cql/assist/help.ts';
export { alterTable, dropTable } from '../cql/ddl/alter-table.ts';
export { controlAccess, createRoutine, createTrigger, dropRoutine, dropTrigger } from '../cql/ddl/switched-off.ts';
export { alterView, createView, dropView } from '../cql/ddl/views.ts';
export { planDescribe } from '../cql/describe/index.ts';
export { maskHash } from '../cql/functions/mask-hash.ts';
export { unknownFunction } from '../cql/functions/unknown.ts';
export { fixesFor } from '../cql/select/fixes.ts';
export { explain } from '../cql/syntax/lessons/explain.ts';
export {
  refuseCount,
  refuseCounterInsert,
  refuseMissingKey,
  withColumnsNamed,
} from '../cql/write/insert-lessons.ts';
export {
  refuseArithmetic,
  refuseCounterAssignment,
  refuseFrozen,
  refuseKeyChange,
  refuseKeyDeletion,
  refuseRangeOfCells,
} from '../cql/write/lessons.ts';
export { pack, unpack } from '../persist/file.ts';
export { verifyChapter, verifyCluster } from '../persist/verify.ts';
export { completeCommand, helpOnCommand } from '../shells/assist.ts';
export { copy } from '../shells/copy/index.ts';
export { help } from '../shells/cqlsh/help.ts';
export { consistency, serialConsistency, toggle } from '../shells/cqlsh/settings.ts';
export { show } from '../shells/cqlsh/show.ts';
export { runSource } from '../shells/cqlsh/source.ts';
export { runMachineCommand } from '../shells/machine/index.ts';
export { reportTools } from '../shells/nodetool/reports.ts';
export { runSstabledump } from '../shells/nodetool/sstabledump.ts';
export { copyRows } from './copy.ts';
export { inspect } from './inspect.ts';
