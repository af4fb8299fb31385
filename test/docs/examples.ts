import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const FENCED = /^ *(`{3,}|~{3,})(.*)\n([\s\S]*?)^ *\1$/gm;

/** A fenced block of a page. */
export interface Example {
  /** The words after the fence. docs/development.md lists them. */
  readonly fence: string;
  readonly text: string;
}

export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);

function read(page: string): string {
  return readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
}

export function examplesIn(page: string): Example[] {
  return [...read(page).matchAll(FENCED)].map(([, , fence, text]) => ({ fence, text }));
}

/** A page without its fenced blocks. */
export function proseOf(page: string): string {
  return read(page).replace(FENCED, '');
}
