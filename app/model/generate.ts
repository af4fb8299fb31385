import { DEFAULT_SHARDS, type Expectation } from '../../engine/index.ts';

/** The command that fills a table with some of its expected data. */
export function generateCommand(
  table: string,
  rows: number,
  { workload, rowPerSubject }: Expectation,
  seed = 1,
): string {
  const { distribution, subjects, everySeconds, shards } = workload;
  const spread = `${distribution} --partitions ${subjects} --every ${everySeconds}s`;
  return [
    `:generate ${table} ${rows}`,
    !rowPerSubject && spread,
    shards !== DEFAULT_SHARDS && `--shards ${shards}`,
    seed !== 1 && `--seed ${seed}`,
  ]
    .filter(Boolean)
    .join(' ');
}
