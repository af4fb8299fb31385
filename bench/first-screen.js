// node bench/first-screen.js [FOLDER]: the script that a first visit fetches, from the build in FOLDER (dist/app).
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { findBrowser } from '../scripts/browser.js';

export const FIRST_SCREEN_KILOBYTES = 300;

/** Runs in the page. It tells the server of the first result before the browser can ask for anything that follows it. */
function announceResult() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('#pane-result [role=grid] td')) return;
    observer.disconnect();
    const request = new XMLHttpRequest();
    request.open('GET', 'first-result', false);
    request.send();
  }).observe(document, { childList: true, subtree: true });
}

/**
 * Visits a build with an empty profile. The server counts every script that the page or its worker has asked for, whether
 * or not it has arrived. Gives their gzipped kilobytes by name: until the first result shows, and then until all is drawn.
 */
export async function measureFirstScreen(folder) {
  const scripts = { before: {}, after: {} };
  let phase = scripts.before;
  const serve = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const { url } = request;
    if (url === '/first-result') phase = scripts.after;
    else if (url.endsWith('.js') && !(url in scripts.before))
      phase[url] = gzipSync(readFileSync(join(folder, url))).length / 1000;
    serve(request, response);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    // The service worker is registered after the first result, and fetches the rest of the app for use offline.
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    await page.addInitScript(announceResult);
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.locator('#pane-result td').first().waitFor();
    await page.getByRole('textbox', { name: 'Editor' }).waitFor();
    await page.locator('#pane-cells td').first().waitFor();
  } finally {
    await browser.close();
    server.close();
  }
  const total = (sizes) => Object.values(sizes).reduce((sum, size) => sum + size, 0);
  return { kilobytes: total(scripts.before), laterKilobytes: total(scripts.after), scripts };
}

if (process.argv[1] === import.meta.filename) {
  const { kilobytes, laterKilobytes, scripts } = await measureFirstScreen(process.argv[2] ?? 'dist/app');
  const line = (size, text) => console.log(`${size.toFixed(1).padStart(7)} kB  ${text}`);
  for (const [name, size] of Object.entries(scripts.before)) line(size, name);
  line(kilobytes, `before the first result, of ${FIRST_SCREEN_KILOBYTES} allowed`);
  line(laterKilobytes, 'after it, for the editor and the views');
  process.exitCode = Number(kilobytes > FIRST_SCREEN_KILOBYTES);
}
