import which from 'which';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/**
 * The Chromium or Chrome that RINGSIDE_BROWSER names, or else the first one on PATH.
 * @returns {string | undefined}
 */
export function findBrowser() {
  return process.env.RINGSIDE_BROWSER || COMMANDS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}
