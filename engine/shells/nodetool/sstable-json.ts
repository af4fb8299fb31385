/** An SSTable in the layout of the real `sstabledump`. Positions are offsets by Ringside's own sizes. */
import type { Column } from '../../schema/model.ts';
import type { Fragment } from '../../storage/partition.ts';
import type { Layout } from '../../storage/rows/layout.ts';
import {
  type Bound,
  type Cell,
  type ComplexCell,
  type ElementCell,
  isExpired,
  type RangeTombstone,
  type Row,
  type Stamp,
} from '../../storage/rows/row.ts';
import { keyBytes, rowBytes } from '../../storage/rows/size.ts';
import { elementType, formatTimestamp, pathType } from '../../values/index.ts';
import { toJson } from '../../values/json.ts';
import type { CqlType, Integer, Value } from '../../values/type.ts';

/** Members whose values are already JSON. One that is undefined is left out. */
type Members = Readonly<Record<string, string | number | undefined>>;

function members(object: Members): string[] {
  return Object.entries(object).flatMap(([name, value]) => (value === undefined ? [] : `"${name}" : ${value}`));
}

function inline(object: Members): string {
  return `{ ${members(object).join(', ')} }`;
}

function indented(parts: readonly string[]): string {
  return `  ${parts.join(',\n').replaceAll('\n', '\n  ')}`;
}

function block(object: Members): string {
  return `{\n${indented(members(object))}\n}`;
}

export function blockList(items: readonly string[]): string {
  return items.length === 0 ? '[ ]' : `[\n${indented(items)}\n]`;
}

function inlineList(items: readonly string[]): string | undefined {
  return items.length === 0 ? undefined : `[ ${items.join(', ')} ]`;
}

/** As Java prints an instant: the fraction has 0, 3 or 6 digits. */
function instant(micros: Integer): string {
  const fraction = ((BigInt(micros) % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const digits = `.${fraction.toString().padStart(6, '0')}`.replace(/(\.000)?000$/, '');
  return `"${formatTimestamp(Number((BigInt(micros) - fraction) / 1000n)).replace('.000Z', `${digits}Z`)}"`;
}

function second(seconds: number): string {
  return instant(BigInt(seconds) * 1_000_000n);
}

function deletionInfo(stamp: Stamp | undefined): string | undefined {
  return (
    stamp &&
    inline({ marked_deleted: instant(stamp.timestampMicros), local_delete_time: second(stamp.writtenAtSeconds) })
  );
}

/** Keys and paths are always printed as strings. */
function asString(type: CqlType, value: Value): string {
  if (type.kind === 'timestamp') return `"${formatTimestamp(value as Integer)}"`;
  const json = toJson(type, value);
  if (type.kind === 'blob') return json.replace('0x', '');
  return json.startsWith('"') ? json : JSON.stringify(json);
}

export function keyJson({ table }: Layout, key: readonly Value[]): string {
  return `[ ${table.partitionKey.map(({ type }, i) => asString(type, key[i])).join(', ')} ]`;
}

export class PartitionDump {
  constructor(
    private readonly layout: Layout,
    private readonly nowSeconds: number,
  ) {}

  /** `offset` is where the partition starts in the file. */
  partition({ partition, header, rows, order }: Fragment, offset: number): string {
    const { layout } = this;
    const { staticRow } = header;
    const first =
      offset + keyBytes(layout.table.partitionKey, partition.key) + (staticRow ? rowBytes(layout, staticRow) : 0);
    const entries = staticRow ? [block({ type: '"static_block"', position: first, cells: this.cells(staticRow) })] : [];
    const markers = this.markers(header.ranges);
    let marked = 0;
    let position = first;
    for (let at = order.start; at < order.end; at = order.next(at)) {
      const row = rows.row(order.idAt(at));
      while (marked < markers.length && layout.compareToBound(row.clustering, markers[marked].bound) > 0)
        entries.push(markers[marked++].json);
      entries.push(this.row(row, position));
      position += rowBytes(layout, row);
    }
    return block({
      'table kind': layout.table.view ? '"VIEW"' : '"REGULAR"',
      partition: block({
        key: keyJson(layout, partition.key),
        position: first,
        deletion_info: deletionInfo(header.deletion),
      }),
      rows: blockList(entries.concat(markers.slice(marked).map(({ json }) => json))),
    });
  }

  private clustering(prefix: readonly Value[]): string | undefined {
    if (prefix.length === 0) return undefined;
    return inlineList(
      this.layout.table.clustering.map(({ type }, i) => (i < prefix.length ? toJson(type, prefix[i]) : '"*"')),
    );
  }

  /** On disk a range tombstone is two markers among the rows. Where one range ends as the next starts, they share a boundary. */
  private markers(ranges: readonly RangeTombstone[]): { bound: Bound; json: string }[] {
    const edge = ({ prefix, side }: Bound, inclusiveSide: number, deletion: Stamp): string =>
      block({
        type: side === inclusiveSide ? '"inclusive"' : '"exclusive"',
        clustering: this.clustering(prefix),
        deletion_info: deletionInfo(deletion),
      });
    const meet = (a?: RangeTombstone, b?: RangeTombstone): boolean =>
      !!a && !!b && this.layout.compareBounds(a.end, b.start) === 0;
    return ranges.flatMap((range, i) => {
      const before = meet(ranges[i - 1], range) ? ranges[i - 1] : undefined;
      const opening = block({
        type: before ? '"range_tombstone_boundary"' : '"range_tombstone_bound"',
        start: edge(range.start, -1, range.deletion),
        end: before && edge(before.end, 1, before.deletion),
      });
      const closing = block({ type: '"range_tombstone_bound"', end: edge(range.end, 1, range.deletion) });
      return [
        { bound: range.start, json: opening },
        ...(meet(range, ranges[i + 1]) ? [] : [{ bound: range.end, json: closing }]),
      ];
    });
  }

  private row(row: Row, position: number): string {
    const { marker } = row;
    return block({
      type: '"row"',
      position,
      clustering: this.clustering(row.clustering),
      liveness_info: marker && inline({ tstamp: instant(marker.timestampMicros), ...this.expiry(marker) }),
      deletion_info: deletionInfo(row.deletion),
      cells: this.cells(row),
    });
  }

  private expiry(stamp: Stamp): Members {
    const { ttlSeconds, writtenAtSeconds } = stamp;
    if (ttlSeconds === 0) return {};
    return {
      ttl: ttlSeconds,
      expires_at: second(writtenAtSeconds + ttlSeconds),
      expired: `${isExpired(stamp, this.nowSeconds)}`,
    };
  }

  /** Columns of one cell come first, then collections, each by name. */
  private cells({ cells, marker }: Row): string {
    const columns = this.layout.columns
      .filter(({ slot }) => cells[slot])
      .sort((a, b) => Number(a.type.multiCell) - Number(b.type.multiCell) || (a.name < b.name ? -1 : 1));
    return blockList(
      columns.flatMap((column) => {
        if (!column.type.multiCell) return this.cell(column, cells[column.slot] as Cell, marker);
        const { deletion, elements } = cells[column.slot] as ComplexCell;
        const cleared = deletion
          ? [inline({ name: JSON.stringify(column.name), deletion_info: deletionInfo(deletion) })]
          : [];
        return cleared.concat(elements.map((element) => this.cell(column, element, marker)));
      }),
    );
  }

  /** A cell leaves out the timestamp and the TTL that it shares with its row's marker. */
  private cell({ name, type }: Column, cell: Cell | ElementCell, marker: Stamp | undefined): string {
    const { stamp, value } = cell;
    const path = 'path' in cell ? cell.path : undefined;
    const head = {
      name: JSON.stringify(name),
      path: path === undefined ? undefined : inlineList([pathJson(type, path)]),
    };
    const tstamp = stamp.timestampMicros === marker?.timestampMicros ? undefined : instant(stamp.timestampMicros);
    if (value === null) {
      const opening = members({
        ...head,
        deletion_info: inline({ local_delete_time: second(stamp.writtenAtSeconds) }),
      });
      return `{ ${[opening.join(', '), ...members({ tstamp })].join(',\n  ')}\n}`;
    }
    const json =
      path === undefined ? toJson(type, value) : type.kind === 'set' ? '""' : toJson(elementType(type, path), value);
    return inline({
      ...head,
      value: json,
      tstamp,
      ...(stamp.ttlSeconds === marker?.ttlSeconds ? {} : this.expiry(stamp)),
    });
  }
}

function pathJson(type: CqlType, path: Value): string {
  return type.kind === 'udt' ? JSON.stringify(type.fields[path as number].name) : asString(pathType(type), path);
}
