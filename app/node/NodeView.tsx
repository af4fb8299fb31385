import { max } from 'd3-array';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CachePicture, Contents, NodeInside, SSTablePicture } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { NodeMenu } from '../cluster/NodeMenu.tsx';
import { NodeTag } from '../cluster/NodeTag.tsx';
import { NoTable } from '../cluster/NoTable.tsx';
import { word } from '../cluster/nodes.ts';
import { runCommand } from '../state/run.ts';
import { useSelection } from '../state/selection.ts';
import { bytes, count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Rewrites } from './Rewrites.tsx';
import { StorageButtons } from './StorageButtons.tsx';
import './node.css';

const LOOKUPS = {
  holds: 'holds the key',
  'ruled out': 'Bloom filter: no',
  'false positive': 'Bloom filter: false yes',
};

/** The write path of one node from left to right, then what its flushes and compactions did. */
export function NodeView(): ReactNode {
  const { keyspace, table, partition, node } = useSelection();
  const { data: inside, error } = useInspect('inside', { keyspace, table, partition, node });
  if (inside === undefined) return <Pending error={error} />;
  if (inside === null) return <NoTable>what a node keeps of it</NoTable>;
  const { commitLog, memtable, sstables, moreSSTables } = inside;
  const largest = max(sstables, (sstable) => sstable.bytes) || 1;
  return (
    <Panel
      picture
      subtitle={inside.node.state === 'up' ? inside.table : `${inside.table} · ${inside.node.state}`}
      actions={
        <>
          <NodeMenu
            chosen={inside.node.name}
            choices={inside.nodes.map(({ name, state }) => ({ name, hint: state === 'up' ? undefined : state }))}
          />
          <StorageButtons target={inside} node={inside.node.name} />
        </>
      }
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes focus */}
      <div className="inside" tabIndex={0}>
        <div className="write-path">
          <div className={commitLog?.writes ? 'part' : 'part vacant'}>
            <h3>Commit log</h3>
            <p>{commitLog ? count(commitLog.writes, 'write') : 'off'}</p>
            <p className="muted">{commitLog ? bytes(commitLog.bytes) : 'durable_writes'}</p>
          </div>
          <ArrowRight aria-hidden />
          <div className={`part${memtable.partitions > 0 ? '' : ' vacant'}${memtable.holds ? ' holds' : ''}`}>
            <h3>Memtable</h3>
            <Holdings {...memtable} />
            <p className="lookup">{memtable.holds ? LOOKUPS.holds : `flushes at ${bytes(inside.flushAtBytes)}`}</p>
          </div>
          <ArrowRight aria-hidden />
          <div className="sstables">
            {sstables.length === 0 && (
              <div className="part vacant">
                <h3>No SSTables</h3>
                <p className="muted">A flush writes the memtable out as one.</p>
              </div>
            )}
            {sstables.map((sstable) => (
              <SSTable key={sstable.generation} sstable={sstable} inside={inside} largest={largest} />
            ))}
            {moreSSTables > 0 && <p className="muted">and {moreSSTables} older</p>}
          </div>
        </div>
        <Rewrites history={inside.history} />
        <dl className="node-facts">
          <Fact name="Key cache">{describeCache(inside.keyCache)}</Fact>
          <Fact name="Row cache">{describeCache(inside.rowCache)}</Fact>
          <Fact name="Hints kept">
            {inside.hints.length === 0 && 'none'}
            {inside.hints.map((hint) => (
              <span key={hint.target.name}>
                {hint.count.toLocaleString('en')} for <NodeTag node={hint.target} />{' '}
              </span>
            ))}
          </Fact>
          <Fact name="Compaction">{inside.strategy.replace('CompactionStrategy', '')}</Fact>
        </dl>
      </div>
    </Panel>
  );
}

function Fact({ name, children }: { readonly name: string; readonly children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function describeCache(cache: CachePicture | undefined): string {
  if (!cache) return 'off';
  return `${count(cache.entries, 'entry', 'entries')}, ${count(cache.hits, 'hit')} in ${cache.requests.toLocaleString('en')}`;
}

function Holdings({
  partitions,
  rows,
  tombstones,
  bytes: size,
}: Contents & { readonly partitions: number }): ReactNode {
  return (
    <span title={count(partitions, 'partition')}>
      {count(rows, 'row')} · {bytes(size)}
      {tombstones > 0 && <span className="tombstones"> · {count(tombstones, 'tombstone')}</span>}
    </span>
  );
}

interface SSTableProps {
  readonly sstable: SSTablePicture;
  readonly inside: NodeInside;
  readonly largest: number;
}

/** A file, with a bar for its size. Pressing it prints its contents. */
function SSTable({ sstable, inside: { node, keyspace, table, key, strategy }, largest }: SSTableProps): ReactNode {
  const { generation, level, lookup } = sstable;
  const command = `sstabledump -h ${word(node.name)} ${keyspace}.${table} ${generation}`;
  return (
    <button
      type="button"
      className={lookup === 'holds' ? 'part holds' : 'part'}
      title={command}
      onClick={() => void runCommand(command)}
    >
      <b>
        SSTable {generation}{' '}
        <span className="muted">{strategy.startsWith('Leveled') ? `L${level}` : sstable.origin}</span>
      </b>
      <Holdings {...sstable} />
      {lookup && (
        <span className="lookup" title={`For the key ${key}`}>
          {LOOKUPS[lookup]}
        </span>
      )}
      <i style={{ width: `${(100 * sstable.bytes) / largest}%` }} />
    </button>
  );
}
