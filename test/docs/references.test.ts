import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { examplesIn, PAGES, proseOf, ROOT } from './examples.ts';

const FOLDERS = ['app', 'bench', 'cases', 'cli', 'docs', 'e2e', 'engine', 'library', 'public', 'scripts', 'test'];
const PATHS = FOLDERS.flatMap((folder) => [
  `/${folder}`,
  ...readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `/${folder}/${path.replaceAll('\\', '/')}`),
]);
const CODE = /`([^`]+)`/g;

const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, part]) => part);
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? posix.join(posix.dirname(page), path) : page;
  if (!existsSync(join(ROOT, target))) return false;
  return (
    !anchor ||
    found(proseOf(target), /^#+ (.*)/gm)
      .map(anchorOf)
      .includes(anchor)
  );
}

describe.each(PAGES)('%s', (page) => {
  const prose = proseOf(page);

  it('links to pages, headings and files that exist', () => {
    const links = found(prose.replace(CODE, 'code'), /\]\(([^)]+)\)/g).filter((link) => !link.startsWith('https:'));
    expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });

  it('names sources that exist, by their whole path or its end', () => {
    const words = found(prose, CODE).flatMap((code) => code.split(' '));
    const paths = words.filter((word) => /^[\w./-]+(\.tsx?|\.js|\.cases|\/)$/.test(word));
    const exists = (path) => PATHS.some((known) => known.endsWith(`/${path.replace(/\/$/, '')}`));
    expect(paths.filter((path) => !exists(path) && !existsSync(join(ROOT, path)))).toEqual([]);
  });

  it('names npm scripts that exist', () => {
    const text = [prose, ...examplesIn(page).map(({ text }) => text)].join('\n');
    expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(found(text, /npm run (?:-s )?([\w:]+)/g)));
  });
});

it('the README lists every page', () => {
  expect(['README.md', ...found(proseOf('README.md'), /^\| \[.*?\]\((.*?)\)/gm)].sort()).toEqual([...PAGES].sort());
});

it('the pages that the sources point to exist', () => {
  const sources = PATHS.filter((path) => /\.(tsx?|js)$/.test(path)).map((path) =>
    readFileSync(join(ROOT, path), 'utf8'),
  );
  expect(PAGES).toEqual(expect.arrayContaining(found(sources.join('\n'), /\b(docs\/[\w-]+\.md)/g)));
});
