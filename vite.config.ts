import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { onDemand } from './scripts/on-demand.js';

/** Nothing loads from another host, and no text runs as code. The editor and the dialogs make style elements as they go. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'worker', 'connect', 'font', 'manifest'].map((kind) => `${kind}-src 'self'`),
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** It is in the page because a static host sets no headers, and in the build alone because development needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(/<meta charset.*>/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}">`),
};

const offline = VitePWA({
  injectRegister: false,
  includeManifestIcons: false,
  manifest: {
    name: 'Ringside',
    short_name: 'Ringside',
    theme_color: '#4667e8',
    background_color: '#f6f5f1',
    icons: [
      { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
      { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
    ],
  },
  workbox: {
    // The fonts' other alphabets are left to the browser's cache. Offline, the system's font stands in for them.
    globPatterns: ['**/!(*.woff2|*.webmanifest)', '**/*-latin-wght-*.woff2'],
    maximumFileSizeToCacheInBytes: 10e6,
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    inlineWorkboxRuntime: true,
    clientsClaim: true,
  },
});

/** A script carries only the modules of the engine that it uses. The page takes little more than the lexer. */
const rolldownOptions = { treeshake: { moduleSideEffects: [{ test: /\/engine\//, sideEffects: false }] } };

export default defineConfig({
  // Relative addresses let the build be served from any folder of any static host.
  base: './',
  plugins: [react(), contentSecurityPolicy, offline],
  worker: { format: 'es', plugins: () => [onDemand()], rolldownOptions },
  optimizeDeps: { entries: ['index.html', 'engine/worker.ts'] },
  build: {
    outDir: 'dist/app',
    assetsInlineLimit: 0,
    target: 'es2023',
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions,
  },
});
