// node scripts/build.js [app] [cli] [library]: installs the dependencies and builds the named targets, or all.
import { prepare } from './project.js';

const targets = process.argv.slice(2);
await prepare(targets.length > 0 ? targets : ['app', 'cli', 'library']);
