import { defineConfig } from 'vite';

/** Bundles the simulation for `npm run simulate`, since Node 20 does not run TypeScript. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  build: { ssr: 'test/simulation/run.ts', outDir: 'dist/simulation', target: 'node20' },
});
