import type { ReactNode } from 'react';
import type { StoredVersion } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Empty } from '../ui/states.tsx';
import { type HBaseViewProps, StorageButtons } from './parts.tsx';

const REACHES: Record<StoredVersion['type'], string> = {
  Put: '',
  Delete: 'Hides this one version',
  DeleteColumn: 'Hides the column up to this time',
  DeleteFamily: 'Hides the family up to this time',
  DeleteFamilyVersion: 'Hides the family at exactly this time',
};

function meaning({ fate, type }: StoredVersion, maxVersions: number): string {
  return {
    newest: '✓ What get returns',
    live: 'Kept: ask with VERSIONS',
    surplus: `Past the limit of ${count(maxVersions, 'version')}`,
    deleted: 'Hidden by a marker',
    expired: 'Past its TTL',
    overwritten: 'Written again at this timestamp',
    marker: REACHES[type],
  }[fate];
}

export function VersionsView({ place }: HBaseViewProps): ReactNode {
  const { data, error } = useInspect('versions', place);
  if (data === undefined) return <Pending error={error} />;
  if (data === null) return <Empty title="No cell is selected">Pick one under Clustering order, or run a get.</Empty>;
  const { label, spelt, versions, total, maxVersions } = data;
  return (
    <Panel picture subtitle={label} actions={<StorageButtons table={spelt} />}>
      {total === 0 ? (
        <Empty title="Nothing is stored here">
          HBase keeps no nulls. A cell that was never written is simply not there.
        </Empty>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
        <div className="versions hbase-table" tabIndex={0}>
          <table aria-label="Versions and markers">
            <thead>
              <tr>
                <th scope="col">Value</th>
                <th scope="col">Effect</th>
                <th scope="col">Lies in</th>
                <th scope="col">Timestamp</th>
              </tr>
            </thead>
            <tbody>
              {versions.map((version) => (
                <tr key={version.sequence} className={version.fate === 'newest' ? 'winner' : version.fate}>
                  <th scope="row">
                    <div>
                      <span className="mono truncate">{version.type === 'Put' ? version.value : version.type}</span>
                    </div>
                  </th>
                  <td className={version.fate === 'newest' ? 'wins' : 'effect'}>{meaning(version, maxVersions)}</td>
                  <td>{version.file === undefined ? 'MemStore' : `HFile ${version.file}`}</td>
                  <td className="mono muted" title={version.time}>
                    {version.timestamp}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {total > versions.length && <p className="view-note">And {count(total - versions.length, 'older one')}.</p>}
    </Panel>
  );
}
