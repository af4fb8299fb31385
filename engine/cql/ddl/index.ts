/** Plans every statement that is about the schema rather than about rows. */
import { truncate } from '../../cluster/write.ts';
import { invalid, Refusal } from '../../errors.ts';
import { quoteName } from '../../values/index.ts';
import { planDescribe } from '../describe/index.ts';
import { resolveKeyspace, resolveTable } from '../names.ts';
import { type Planned, type Planning, VOID } from '../statement.ts';
import type { Describe, SchemaStatement, Truncate, Use } from '../syntax/ast.ts';
import { isVirtual } from '../system/index.ts';
import { alterTable, dropTable } from './alter-table.ts';
import { createTable } from './create-table.ts';
import type { Draft, Drafting } from './draft.ts';
import { createIndex, dropIndex } from './indexes.ts';
import { alterKeyspace, createKeyspace, dropKeyspace } from './keyspaces.ts';
import { controlAccess, createRoutine, createTrigger, dropRoutine, dropTrigger } from './switched-off.ts';
import { alterType, createType, dropType } from './user-types.ts';
import { alterView, createView, dropView } from './views.ts';

type Definition = Exclude<SchemaStatement, Use | Truncate | Describe>;

const DRAFTERS: { readonly [S in Definition as S['kind']]: (statement: S, drafting: Drafting) => Draft } = {
  create_keyspace: createKeyspace,
  alter_keyspace: alterKeyspace,
  drop_keyspace: dropKeyspace,
  create_table: createTable,
  alter_table: alterTable,
  drop_table: dropTable,
  create_type: createType,
  alter_type: alterType,
  drop_type: dropType,
  create_index: createIndex,
  drop_index: dropIndex,
  create_view: createView,
  alter_view: alterView,
  drop_view: dropView,
  create_function: createRoutine,
  create_aggregate: createRoutine,
  drop_function: dropRoutine,
  drop_aggregate: dropRoutine,
  create_trigger: createTrigger,
  drop_trigger: dropTrigger,
  access_control: controlAccess,
};

export function planSchemaStatement(statement: SchemaStatement, planning: Planning): Planned {
  switch (statement.kind) {
    case 'use': {
      const { name } = resolveKeyspace(statement.keyspace, planning);
      return { run: () => ({ kind: 'keyspace', keyspace: name }) };
    }
    case 'truncate':
      return planTruncate(statement, planning);
    case 'describe':
      return planDescribe(statement, planning);
    default:
      return planDefinition(statement, planning);
  }
}

/** Planning drafts the change and throws it away, so that the editor can show a refusal before anything runs. */
function planDefinition(statement: Definition, planning: Planning): Planned {
  const draft = DRAFTERS[statement.kind] as (statement: Definition, drafting: Drafting) => Draft;
  draft(statement, { ...planning, newId: () => '', nowMicros: 0, warnings: [], notices: [] });
  return {
    run({ cluster, nowMicros, warnings, notices }) {
      const newId = (): string => cluster.newTableId();
      const drafted = draft(statement, { ...planning, schema: cluster.schema, newId, nowMicros, warnings, notices });
      if (!drafted) return VOID;
      cluster.alterSchema(drafted.schema);
      return { kind: 'schema', ...drafted.change };
    },
  };
}

function planTruncate({ table: name }: Truncate, planning: Planning): Planned {
  const table = resolveTable(name, planning);
  const { span } = name;
  if (table.view) {
    throw invalid(
      `A view holds what its base table holds. Truncate ${quoteName(table.view.baseTable)} to empty both.`,
      { span },
    );
  }
  if (planning.schema.keyspaces.get(table.keyspace)?.system) {
    const message = `The rows of ${table.keyspace}.${table.name} are worked out when they are read, and cannot be removed.`;
    throw new Refusal(isVirtual(table.keyspace) ? 'invalid' : 'unauthorized', message, { span });
  }
  return {
    run(execution) {
      truncate(execution.cluster, table);
      return VOID;
    },
  };
}
