// npm runs this before it packs the project, and in its own clone when it installs from a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { prepare, root } from './project.js';

await prepare(['app', 'cli', 'library']);

// `npm install --global GIT_URL` installs in its clone with --global still set, which links the clone into the global
// folder. It would then unpack the package through that link and delete the clone. So, once that inner install (which
// alone has _PACOTE_NO_PREPARE_) is over, a folder takes the link's place.
const { npm_config_global_prefix: prefix = '', _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'ringside');
const isNpmClone = basename(root).startsWith('git-clone');
if (isNpmClone && !isInnerInstall && existsSync(installed) && realpathSync(installed) === realpathSync(root)) {
  unlinkSync(installed);
  mkdirSync(installed);
}
