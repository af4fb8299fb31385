// Runs the browser tests in an installed Chromium or Chrome, or else in Playwright's own. Arguments go to Playwright.
import { spawnSync } from 'node:child_process';
import { findTestBrowser } from './browser.js';
import { commandPath, root } from './project.js';

/** @param {...string} args */
function playwright(...args) {
  const command = [commandPath('@playwright/test', 'playwright'), ...args];
  const { status } = spawnSync(process.execPath, command, { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const browser = findTestBrowser();
if (browser) process.env.RINGSIDE_BROWSER = browser;
else playwright('install', 'chromium');
playwright('test', ...process.argv.slice(2));
