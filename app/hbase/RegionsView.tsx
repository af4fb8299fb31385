import type { CSSProperties, ReactNode } from 'react';
import type { RegionLoad } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { NodeTag } from '../cluster/NodeTag.tsx';
import { nodeColour } from '../cluster/nodes.ts';
import { select } from '../state/selection.ts';
import { bytes, count, percent } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { type HBaseViewProps, NoHTable, rangeOf } from './parts.tsx';

/** A region is hot with this share of a table's writes, once there are enough of them to tell. */
const HOT_SHARE = 0.75;
const ENOUGH_WRITES = 50;

function Verdict({ regions, writes, busiest }: { regions: number; writes: number; busiest: RegionLoad }): ReactNode {
  const share = busiest.writes / writes;
  if (regions === 1)
    return <span>One region, so one server takes every request. SPLITS or split cuts a table into more.</span>;
  if (writes < ENOUGH_WRITES)
    return <span>HBase has no ring. Rows lie in key order, and each stretch of keys is a region on one server.</span>;
  if (share < HOT_SHARE) return <span>The writes are spread: the busiest region took {percent(share)} of them.</span>;
  return (
    <span>
      <mark className="flag">Hot region</mark> {percent(share)} of the writes went to the keys {rangeOf(busiest)}, and
      so to one server. Keys that rise, as times do, all land together. A salt or a hash in front spreads them.
    </span>
  );
}

/** HBase has no ring. Its key space is a line, cut into regions. */
export function RegionsView({ place }: HBaseViewProps): ReactNode {
  const { data, error } = useInspect('regions', place);
  if (data === undefined) return <Pending error={error} />;
  if (data === null) return <NoHTable />;
  const { label, enabled, regions, selected } = data;
  const writes = regions.reduce((sum, region) => sum + region.writes, 0);
  const busiest = regions.reduce((most, region) => (region.writes > most.writes ? region : most));
  return (
    <Panel
      picture
      subtitle={`${label} · ${count(regions.length, 'region')} along the key space${enabled ? '' : ' · disabled'}`}
    >
      <ol className="regions" aria-label="Regions">
        {regions.map((region, at) => (
          <li key={region.row} style={{ '--server': region.server && nodeColour(region.server) } as CSSProperties}>
            <button
              type="button"
              aria-pressed={at === selected}
              title={`Keys ${rangeOf(region)}`}
              onClick={() => at !== selected && select({ hbase: { table: place.table, row: region.row } })}
            >
              <span className="region-load">
                <b>{count(region.writes, 'write')}</b>
                <i style={{ height: `calc((100% - 1.5rem) * ${region.writes / (busiest.writes || 1)})` }} />
              </span>
              <span className="region-start mono truncate">{region.start || <em>first key</em>}</span>
              <span className="region-facts">
                {region.server ? <NodeTag node={region.server} /> : <span className="muted">closed</span>}
                <span>{bytes(region.memstoreBytes)} in memory</span>
                <span>{bytes(region.fileBytes)} in files</span>
                <span>{count(region.reads, 'read')}</span>
              </span>
            </button>
          </li>
        ))}
      </ol>
      <p className="view-note">
        <Verdict regions={regions.length} writes={writes} busiest={busiest} />
      </p>
    </Panel>
  );
}
