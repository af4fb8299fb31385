import { defineConfig } from '@playwright/test';
import { findTestBrowser } from './scripts/browser.js';

// With a port of its own, a run also builds into a folder of its own, so that several can go at once.
const ownPort = process.env.RINGSIDE_TEST_PORT;
const port = ownPort ?? '4173';
export const site = ownPort ? `node_modules/.cache/ringside-${port}` : 'dist';
const build = ownPort ? `npx vite build --logLevel warn --outDir ${site}/app` : 'node scripts/build.js app';

// The tests run against the production build, served from a sub-path as a static host might.
const url = `http://127.0.0.1:${port}/app/`;

export default defineConfig({
  testDir: 'e2e',
  outputDir: `test-results/${port}`,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: url,
    viewport: { width: 1440, height: 900 },
    // Only the tests of working offline need one, and it would fetch the whole app for each of the others.
    serviceWorkers: 'block',
    actionTimeout: 15_000,
    launchOptions: { executablePath: findTestBrowser() },
  },
  webServer: {
    command: `${build} && node e2e/static-host.js ${site} ${port}`,
    url,
    timeout: 180_000,
  },
});
