import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const { overrides } = JSON.parse(readFileSync('biome.json', 'utf8'));
/** From the bottom up, each with the imports that the linter refuses it. */
const layers = overrides.flatMap(({ includes, linter }) => {
  const name = /^engine\/([\w-]+)\//.exec(includes[0])?.[1];
  if (!name) return [];
  return { name, refused: linter.rules.style.noRestrictedImports.options.patterns.flatMap(({ group }) => group) };
});

it('has an import rule for each folder of the engine', () => {
  const folders = readdirSync('engine', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(layers.map(({ name }) => name).sort()).toEqual(folders.map(({ name }) => name).sort());
});

it('keeps each layer from Node, the page and every later layer', () => {
  layers.forEach(({ name, refused }, at) => {
    const later = layers.slice(at + 1).map((layer) => `**/${layer.name}/**`);
    expect(refused, name).toEqual(expect.arrayContaining(['node:*', '**/app/**', ...later]));
  });
});
