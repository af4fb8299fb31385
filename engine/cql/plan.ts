import { planSchemaStatement } from './ddl/index.ts';
import { planSelect } from './select/index.ts';
import type { Planned, Planning } from './statement.ts';
import { parse } from './syntax/parser.ts';
import { planWrite } from './write/index.ts';

/** Parses a statement and checks it against the schema. It changes nothing; a mistake throws a `Refusal`. */
export function planStatement(planning: Planning): Planned {
  const statement = parse(planning.text);
  switch (statement.kind) {
    case 'select':
      return planSelect(statement, planning);
    case 'insert':
    case 'update':
    case 'delete':
    case 'batch':
      return planWrite(statement, planning);
    default:
      return planSchemaStatement(statement, planning);
  }
}
