import { Refusal } from '../errors.ts';
import { planSchemaStatement } from './ddl/index.ts';
import { withRunnableFixes } from './fixes.ts';
import { planSelect } from './select/index.ts';
import type { Planned, Planning } from './statement.ts';
import { parse } from './syntax/parser.ts';
import { planWrite } from './write/index.ts';
import { withColumnsNamed } from './write/insert-lessons.ts';

/** Parses a statement and checks it against the schema. It changes nothing; a mistake throws a `Refusal`. */
export function planStatement(planning: Planning): Planned {
  try {
    return planAlone(planning);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw withRunnableFixes(withColumnsNamed(error, planning), (text) =>
      planAlone({ ...planning, text, variables: [] }),
    );
  }
}

function planAlone(planning: Planning): Planned {
  const statement = parse(planning.text, planning.strict);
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
