import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the build be served from any folder of any static host.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  optimizeDeps: { entries: ['index.html', 'engine/worker.ts'] },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    // The page takes little more than the lexer from the engine's entry point, and must not carry the rest.
    rolldownOptions: { treeshake: { moduleSideEffects: [{ test: /\/engine\//, sideEffects: false }] } },
  },
});
