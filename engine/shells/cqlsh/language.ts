import type { Language } from '../language.ts';
import { Shell } from './shell.ts';
import { statementsOf } from './split.ts';

export const CQL: Language = { statementsOf, open: (session, host) => new Shell(session, host) };
