import which from 'which';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const HEADLESS_SHELL = 'chromium-headless-shell';

/** @param {string[]} commands */
function firstOf(commands) {
  return process.env.RINGSIDE_BROWSER || commands.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** The Chromium or Chrome that RINGSIDE_BROWSER names, or else the first one on PATH. */
export function findBrowser() {
  return firstOf([...BROWSERS, HEADLESS_SHELL]);
}

/** Tests prefer the headless shell, which opens a page in half the processor time. It cannot measure memory. */
export function findTestBrowser() {
  return firstOf([HEADLESS_SHELL, ...BROWSERS]);
}
