import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { commandPath } from '../scripts/project.js';

const OUT = 'dist/library';
const SCRATCH = `${OUT}/declarations`;

/** The compiler declares all that the library imports. Users need only the entry points and `api.ts`. */
const declarations: Plugin = {
  name: 'declarations',
  writeBundle() {
    const flags = ['-p', 'library', '--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', SCRATCH];
    execFileSync(process.execPath, [commandPath('typescript', 'tsc'), ...flags], { stdio: 'inherit' });
    for (const name of ['index', 'server', 'api']) cpSync(`${SCRATCH}/library/${name}.d.ts`, `${OUT}/${name}.d.ts`);
    rmSync(SCRATCH, { recursive: true });
  },
};

/** The two entry points share their chunks, and only `server.js` imports anything of Node's. */
export default defineConfig({
  publicDir: false,
  plugins: [declarations],
  build: {
    lib: { entry: { index: 'library/index.ts', server: 'library/server.ts' }, formats: ['es'] },
    outDir: OUT,
    target: 'es2023',
    rolldownOptions: {
      external: [/^node:/],
      treeshake: { moduleSideEffects: [{ test: /\/engine\//, sideEffects: false }] },
    },
    license: { fileName: 'third-party-licenses.md' },
  },
});
