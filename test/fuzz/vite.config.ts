import { defineConfig } from 'vite';

/** Bundles the fuzzer for `npm run fuzz`, since Node 20 does not run TypeScript. */
export default defineConfig({
  publicDir: false,
  logLevel: 'error',
  build: { ssr: 'test/fuzz/run.ts', outDir: 'dist/fuzz', target: 'node20' },
});
