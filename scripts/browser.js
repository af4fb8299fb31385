import which from 'which';

/** The headless shell comes first because it opens a page in half the processor time. */
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

/**
 * The Chromium or Chrome that RINGSIDE_BROWSER names, or else the first one on PATH.
 * @returns {string | undefined}
 */
export function findBrowser() {
  return process.env.RINGSIDE_BROWSER || COMMANDS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}
