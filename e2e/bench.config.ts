import { defineConfig } from '@playwright/test';
import config from '../playwright.config.ts';
import { findBrowser } from '../scripts/browser.js';

/** Timings depend on the machine, so they run apart from the tests: `npm run bench:explorer`. */
export default defineConfig({
  ...config,
  testDir: '.',
  use: { ...config.use, launchOptions: { executablePath: findBrowser() } },
  testMatch: '*.bench.ts',
  outputDir: '../test-results/bench',
  timeout: 300_000,
  expect: { timeout: 120_000 },
  webServer: [config.webServer ?? []].flat().map((server) => ({ ...server, cwd: '..' })),
});
