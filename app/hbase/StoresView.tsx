import type { ReactNode } from 'react';
import type { FilePicture, StorePicture } from '../../engine/index.ts';
import { useInspect } from '../client/useInspect.ts';
import { bytes, count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { type HBaseViewProps, NoHTable, rangeOf, StorageButtons } from './parts.tsx';

function FileCard({ file }: { readonly file: FilePicture }): ReactNode {
  return (
    <li className="run-card">
      <b>
        HFile {file.number} <span className="muted">by {file.origin}</span>
      </b>
      <span>
        {count(file.cells - file.markers, 'cell')}
        {file.markers > 0 && `, ${count(file.markers, 'marker')}`} · {bytes(file.bytes)}
      </span>
      {file.compressedBytes !== undefined && (
        <span>
          {file.compression}: about {bytes(file.compressedBytes)} (estimate)
        </span>
      )}
      {file.ruledOut && <span className="muted">Its Bloom filter rules the selection out</span>}
    </li>
  );
}

function Family({ store }: { readonly store: StorePicture }): ReactNode {
  return (
    <li>
      <p>
        <b className="family mono">{store.label}</b> <span className="muted">{store.options.join(' · ')}</span>
      </p>
      <ul aria-label={`Files of ${store.label}`}>
        <li className="run-card memstore">
          <b>MemStore</b>
          <span>
            {store.memstore.cells === 0
              ? 'empty'
              : `${count(store.memstore.cells, 'cell')} · ${bytes(store.memstore.bytes)}`}
          </span>
        </li>
        {store.files.map((file) => (
          <FileCard key={file.number} file={file} />
        ))}
        {store.unlistedFiles > 0 && <li className="muted">and {count(store.unlistedFiles, 'older file')}</li>}
      </ul>
    </li>
  );
}

/** Each family of one region, with its own MemStore and files. */
export function StoresView({ place }: HBaseViewProps): ReactNode {
  const { data, error } = useInspect('stores', place);
  if (data === undefined) return <Pending error={error} />;
  if (data === null) return <NoHTable />;
  const { spelt, region, stores } = data;
  return (
    <Panel
      picture
      subtitle={`${region.server?.name ?? 'closed'} · ${rangeOf(region)}`}
      actions={<StorageButtons table={spelt} />}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <ul className="stores" aria-label="Column families" tabIndex={0}>
        {stores.map((store) => (
          <Family key={store.name} store={store} />
        ))}
      </ul>
    </Panel>
  );
}
