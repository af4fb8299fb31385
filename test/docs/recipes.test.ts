import { expect, it } from 'vitest';
import { Stage } from '../cluster/stage.ts';
import { examplesIn, PAGES } from './examples.ts';

const recipes = PAGES.flatMap((page) => {
  const examples = examplesIn(page);
  const start = examples.find(({ fence }) => fence === 'cql');
  return examples.filter(({ fence }) => fence === 'cql recipe').map(({ text }, i) => [i + 1, page, start.text, text]);
});

it('finds recipes', () => {
  expect(recipes).not.toEqual([]);
});

it.each(recipes)('recipe %i of %s gives the answers in its comments', (_number, _page, start, recipe) => {
  new Stage().play(start).play(recipe.replaceAll(' -- ', ' => '));
});
