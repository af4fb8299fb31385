// Runs the command line from a checkout, building it first if the sources have changed.
import { ensureBuilt } from './project.js';

const WITHOUT_APP = ['run', 'shell', 'serve', 'help', '--help', '-h', '--version', '-V'];

const explores = process.argv.some((word) => word.startsWith('--explore'));
await ensureBuilt(WITHOUT_APP.includes(process.argv[2]) && !explores ? ['cli'] : ['cli', 'app']);
// npm moves to the project's root, but the user's file names start from where the user is.
if (process.env.npm_lifecycle_event === 'ringside') process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/cli/ringside.js');
