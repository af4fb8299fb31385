// node scripts/build.js [app] [cli]: installs the dependencies and builds the named targets, or both.
import { prepare } from './project.js';

const targets = process.argv.slice(2);
await prepare(targets.length > 0 ? targets : ['app', 'cli']);
