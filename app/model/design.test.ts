import { expect, it, vi } from 'vitest';
import { putQuery } from './design.ts';

vi.mock('../scripts/notes.ts', () => ({}));

it('does not make a new query the one that others came after before it was removed', () => {
  const setQueries = vi.fn();
  putQuery({ queries: [{ id: 1, title: 'a', cql: '', after: 2 }], setQueries }, { title: 'b', cql: '' });
  expect(setQueries.mock.lastCall[0].map(({ id }) => id)).toEqual([1, 3]);
});
