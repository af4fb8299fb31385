import type { Column } from '../schema/model.ts';
import type { Layout } from '../storage/rows/layout.ts';
import { decidingRule, newerDeletion, newerMarker, type Rule, reconcile } from '../storage/rows/reconcile.ts';
import {
  type Cell,
  type ElementCell,
  isComplex,
  type PartitionHeader,
  type Row,
  type Stamp,
} from '../storage/rows/row.ts';
import { elementType, pathType, toHex } from '../values/index.ts';
import type { CqlType, Value } from '../values/type.ts';
import { cellLabel, pathLabel } from './labels.ts';
import { type RowKey, type StampPicture, stampPicture } from './stored.ts';

const MAX_CONTESTS = 30;
const MAX_VERSIONS = 40;

export type Place =
  | { readonly kind: 'commit log' | 'memtable' }
  | { readonly kind: 'sstable'; readonly generation: number }
  | { readonly kind: 'hint'; readonly keeper: string };

/** What one place holds of a row. `holder` is the node's place in `CellHistory.holders`. */
export interface Sighting {
  readonly holder: number;
  readonly place: Place;
  readonly header: PartitionHeader;
  readonly rows: readonly Row[];
}

type Cover = `${'collection' | 'row' | 'range' | 'partition'} tombstone` | 'column dropped';

export interface Version extends StampPicture {
  readonly kind: 'value' | 'row marker' | 'cell tombstone' | Cover;
  readonly value: string;
  /** Wins among all that the replicas store. A hint has no say until it is delivered. */
  readonly wins: boolean;
  /** For each holder: where it has this version, and whether it wins there. */
  readonly copies: readonly { readonly places: readonly Place[]; readonly wins: boolean }[];
}

/** The versions that compete for one cell, each before those that it beats. */
export interface Contest {
  readonly path?: string;
  readonly versions: readonly Version[];
  readonly moreVersions: number;
  /** What decided between the winner and the runner-up, if there is one. */
  readonly rule?: Rule | 'counter';
}

/** A tombstone over many cells competes as a cell without a value. */
interface Candidate {
  readonly kind: Version['kind'];
  readonly cell: Cell | ElementCell;
  readonly found: Sighting[];
}

/** Gathers the copies of each distinct version. */
class Candidates extends Map<string, Candidate> {
  add(kind: Version['kind'], cell: Cell | ElementCell, sighting: Sighting, type?: CqlType): void {
    const { timestampMicros, ttlSeconds, writtenAtSeconds } = cell.stamp;
    const bytes = type && cell.value !== null ? toHex(type.encode(cell.value)) : '';
    const id = `${kind} ${timestampMicros} ${ttlSeconds && writtenAtSeconds + ttlSeconds} ${bytes}`;
    if (!this.get(id)?.found.push(sighting)) this.set(id, { kind, cell, found: [sighting] });
  }
}

export function contestsOf(
  layout: Layout,
  column: Column | undefined,
  key: RowKey,
  sightings: readonly Sighting[],
  isReplica: readonly boolean[],
): { contests: Contest[]; moreContests: number } {
  const covers = new Candidates();
  const single = new Candidates();
  const elements = new Map<string, { path: Value; candidates: Candidates }>();
  let longest = 0;
  for (const sighting of sightings) {
    const cover = (kind: Cover, stamp: Stamp | undefined): void =>
      stamp && covers.add(kind, { stamp, value: null }, sighting);
    const add = (to: Candidates, cell: Cell, type: CqlType): void =>
      to.add(cell.value === null ? 'cell tombstone' : 'value', cell, sighting, type);
    cover('partition tombstone', sighting.header.deletion);
    for (const range of sighting.header.ranges)
      if (key && layout.contains(range, key)) cover('range tombstone', range.deletion);
    for (const { deletion, marker, cells } of sighting.rows) {
      cover('row tombstone', deletion);
      if (!column && marker) single.add('row marker', { stamp: marker, value: true }, sighting);
      const data = column && cells[column.slot];
      if (!data) continue;
      if (!isComplex(data)) add(single, data, column.type);
      else {
        cover('collection tombstone', data.deletion);
        longest = Math.max(longest, data.elements.length);
        // Elements are in path order, so the first few of all are among the first few of each.
        for (const element of data.elements.slice(0, MAX_CONTESTS)) {
          const id = toHex(pathType(column.type).encode(element.path));
          const group = elements.get(id) ?? { path: element.path, candidates: new Candidates() };
          elements.set(id, group);
          add(group.candidates, element, elementType(column.type, element.path));
        }
      }
    }
  }
  const droppedAt = column ? layout.hiddenUpTo[column.slot] : -Infinity;
  const drops: Candidate[] =
    droppedAt === -Infinity
      ? []
      : [
          {
            kind: 'column dropped',
            cell: { stamp: { timestampMicros: droppedAt, writtenAtSeconds: 0, ttlSeconds: 0 }, value: null },
            found: [],
          },
        ];
  const contest = (candidates: Candidates, type: CqlType | undefined): Contest =>
    judge(layout, column, type, [...candidates.values(), ...covers.values(), ...drops], isReplica);
  if (!column || elements.size === 0) return { contests: [contest(single, column?.type)], moreContests: 0 };
  const { type } = column;
  const contests = [...elements.values()]
    .sort((a, b) => pathType(type).compare(a.path, b.path))
    .slice(0, MAX_CONTESTS)
    .map(({ path, candidates }) => ({ ...contest(candidates, elementType(type, path)), path: pathLabel(type, path) }));
  return { contests, moreContests: Math.max(longest, elements.size) - contests.length };
}

/** Whether `a` beats `b`, by the engine's own rules. `type` is absent for row markers. */
function beats(a: Candidate, b: Candidate, type: CqlType | undefined): boolean {
  const [x, y] = [a.cell, b.cell];
  if (type && isCell(a) && isCell(b)) {
    // Two counts do not compete but merge, so they are only put in order.
    return x.shards && y.shards ? x.stamp.timestampMicros > y.stamp.timestampMicros : reconcile(x, y, type) === x;
  }
  if (decidingRule(x, y) === 'tombstone' && x.value !== y.value) return x.value === null;
  return (x.value === null ? newerDeletion : newerMarker)(x.stamp, y.stamp) === x.stamp;
}

function judge(
  layout: Layout,
  column: Column | undefined,
  type: CqlType | undefined,
  candidates: Candidate[],
  isReplica: readonly boolean[],
): Contest {
  const ranked = candidates.sort((a, b) => (beats(a, b, type) ? -1 : 1));
  const isOn = ({ kind, found }: Candidate, counts: (holder: number) => boolean): boolean =>
    kind === 'column dropped' || found.some(({ holder, place }) => place.kind !== 'hint' && counts(holder));
  const stored = ranked.filter((candidate) => isOn(candidate, (holder) => isReplica[holder]));
  const winners = winnersOf(stored, type);
  const winnersByHolder = isReplica.map((_, holder) =>
    winnersOf(
      ranked.filter((candidate) => isOn(candidate, (other) => other === holder)),
      type,
    ),
  );
  const versions = ranked.slice(0, MAX_VERSIONS).map(
    (candidate): Version => ({
      ...stampPicture(layout, candidate.cell.stamp),
      kind: candidate.kind,
      value: (column && cellLabel(column.type, candidate.cell)) ?? '',
      wins: winners.includes(candidate),
      copies: winnersByHolder.map((best, holder) => {
        const places = candidate.found.filter((sighting) => sighting.holder === holder).map(({ place }) => place);
        return {
          places: [...new Map(places.map((place) => [JSON.stringify(place), place])).values()],
          wins: best.includes(candidate),
        };
      }),
    }),
  );
  const [first, second] = stored;
  const counted = second && [first, second].some(({ cell }) => cell.shards) && [first, second].every(isCell);
  return {
    versions,
    moreVersions: ranked.length - versions.length,
    rule: second && (counted ? 'counter' : decidingRule(first.cell, second.cell)),
  };
}

/** The first of the ranked versions; of a counter, each that has some node's newest count. */
function winnersOf(ranked: readonly Candidate[], type: CqlType | undefined): Candidate[] {
  if (!type || !ranked[0]?.cell.shards) return ranked.slice(0, 1);
  const deleted = ranked.findIndex(({ cell }) => !cell.shards);
  const counts = deleted < 0 ? ranked : ranked.slice(0, deleted);
  const { shards = [] } = counts.map(({ cell }): Cell => cell).reduce((a, b) => reconcile(a, b, type));
  return counts.filter(({ cell }) =>
    cell.shards?.some((own) => shards.some(({ node, clock }) => node === own.node && clock === own.clock)),
  );
}

function isCell({ kind }: Candidate): boolean {
  return kind === 'value' || kind === 'cell tombstone';
}
