/** The server answers DESCRIBE with rows, and cqlsh lays them out. */
import type { RowsResult } from '../../cql/statement.ts';
import type { Value } from '../../values/index.ts';
import { inColumns } from './table.ts';

type Described = ReadonlyMap<string, Value>;

export function printDescription(statement: string, result: RowsResult, keyspace: string | undefined): string {
  const rows = result.rows.map((row): Described => new Map(result.columns.map(({ name }, i) => [name, row[i]])));
  const field = (name: string, from = rows): string[] => from.map((row) => row.get(name) as string);
  if (rows[0]?.has('create_statement')) return field('create_statement').join('\n\n');
  if (rows[0]?.has('partitioner')) return printCluster(rows[0]);
  if (keyspace !== undefined || /\bkeyspaces\b/i.test(statement)) return inColumns(field('name'));
  const sections = [...new Set(field('keyspace_name'))].map((name) => {
    const title = `Keyspace ${name}`;
    const own = rows.filter((row) => row.get('keyspace_name') === name);
    return `${title}\n${'-'.repeat(title.length)}\n${inColumns(field('name', own))}`;
  });
  return sections.join('\n\n');
}

function printCluster(row: Described): string {
  const lines = ['Cluster', 'Partitioner', 'Snitch'].map(
    (label) => `${label}: ${row.get(label.toLowerCase()) as string}`,
  );
  const ranges = row.get('range_ownership') as readonly (readonly [string, readonly string[]])[] | undefined;
  if (!ranges) return lines.join('\n');
  const owners = ranges.map(([token, nodes]) => ` ${token.padStart(39)}  [${nodes.join(', ')}]`);
  return [...lines, '', 'Range ownership:', ...owners].join('\n');
}
