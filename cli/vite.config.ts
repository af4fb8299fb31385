import { defineConfig } from 'vite';

/** Bundles the command line with every library it uses, so that the package has no dependencies to install. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    license: { fileName: 'third-party-licenses.md' },
    rolldownOptions: { output: { entryFileNames: 'ringside.js', chunkFileNames: '[name]-[hash].js' } },
  },
});
