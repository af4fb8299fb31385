import { defineConfig } from 'vite';

/** Bundles the command line with every library it uses, so that the package has no dependencies to install. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    // Reading the source is most of start-up. Names are kept, so that the stack of a fault still means something.
    rolldownOptions: {
      // So that a command loads only the parts of the engine's entry point that it uses.
      treeshake: { moduleSideEffects: [{ test: /\/engine\//, sideEffects: false }] },
      output: { minify: { mangle: false }, entryFileNames: 'ringside.js', chunkFileNames: '[name]-[hash].js' },
    },
    license: { fileName: 'third-party-licenses.md' },
  },
});
