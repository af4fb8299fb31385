import { expect, it, onTestFinished, vi } from 'vitest';
import { runFiles } from './run.ts';

vi.mock('./files.ts', () => ({ DISK: {}, readScript: async (text) => ({ name: 'script', text }) }));

it('keeps output and refusals in order when one stream is slower than the other', async () => {
  const arrived = [];
  const delay = (name, millis) =>
    vi.spyOn(process[name], 'write').mockImplementation((_, done) => {
      setTimeout(() => {
        arrived.push(name);
        done?.();
      }, millis);
      return true;
    });
  onTestFinished(() => vi.restoreAllMocks());
  delay('stdout', 5);
  delay('stderr', 0);
  await runFiles(['CONSISTENCY\nSELEC;\nCONSISTENCY\nSELEC;'], 'cql', false);
  expect(arrived).toEqual(['stdout', 'stderr', 'stdout', 'stderr']);
});
