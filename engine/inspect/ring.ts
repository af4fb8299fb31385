import type { Cluster } from '../cluster/cluster.ts';
import { availability } from '../cluster/operations/availability.ts';
import type { Consistency } from '../cluster/request.ts';
import { Refusal } from '../errors.ts';
import type { RingNode } from '../ring/model.ts';
import { rangeMoves } from '../ring/moves.ts';
import type { Ring } from '../ring/ring.ts';
import type { Replication } from '../schema/model.ts';
import { listed } from '../shells/words.ts';
import { firstIndex } from '../storage/search.ts';
import { type Arc, arcsOf, type RangeFacts, type RingWindow } from './arcs.ts';
import { keyLabel } from './labels.ts';
import { type KeyRef, keyRef, type Selection } from './selection.ts';
import { partitionBytes } from './sizes.ts';
import { keyspaceOf, type Subject, subjectOf } from './subject.ts';

const MAX_DOTS = 200;
const DENSITY_BINS = 120;

/** Without a keyspace, a range's only replica is its owner. */
const OWNER_ONLY: Replication = { strategy: 'SimpleStrategy', factor: 1 };

export interface RingQuestion extends Selection {
  readonly window: RingWindow;
  readonly perDc?: boolean;
  /** `without` supposes a node, a rack (as `dc/rack`) or a data centre lost as well. */
  readonly availability?: { readonly consistency: Consistency; readonly without?: string };
  /** Asks which ranges moved when the cluster last changed. */
  readonly moves?: boolean;
}

export interface RingPicture {
  readonly subject: string;
  readonly keyColumns: readonly { readonly name: string; readonly type: string }[];
  readonly window: RingWindow;
  readonly rings: readonly { readonly dc?: string; readonly arcs: readonly Arc[] }[];
  readonly ranges: number;
  /** Each partition in the window, if there are few. `at` runs from 0 to 1 across the window. */
  readonly dots: readonly {
    readonly partition: KeyRef;
    readonly label: string;
    readonly at: number;
    readonly bytes: number;
  }[];
  /** Otherwise, how many lie in each equal part of the window. */
  readonly density: readonly number[];
  /** The share of the whole ring that has too few live replicas. */
  readonly unavailable: number;
  /** Why the question of availability has no answer, if it has none. */
  readonly problem?: string;
  /** How the nodes last changed, such as `n7 joined`. Empty if they never have. */
  readonly change: string;
  /** Shares of the ring. */
  readonly moves: readonly { readonly node: string; readonly gained: number; readonly lost: number }[];
}

export function inspectRing(cluster: Cluster, question: RingQuestion): RingPicture {
  const { ring } = cluster;
  const { window } = question;
  const keyspace = keyspaceOf(cluster, question);
  const subject = subjectOf(cluster, question);
  const replication = keyspace?.replication ?? OWNER_ONLY;
  const { isUnavailable, ...verdict } = unavailableRanges(cluster, keyspace?.replication, question.availability);
  const { movedShares, moves } = question.moves ? movedRanges(cluster.state.previousRing, ring, replication) : NO_MOVES;
  const facts: RangeFacts = {
    replicas: (range) => ring.replicas(replication, range),
    node: ring.nodes.find(({ name }) => name === question.node),
    isUnavailable,
    moved: (range) => movedShares.get(range) ?? 0,
  };
  const dcs = [...new Set(ring.nodes.map(({ dc }) => dc))];
  return {
    subject: [keyspace?.name, subject?.table.name].filter(Boolean).join('.'),
    keyColumns: subject?.table.partitionKey.map(({ name, type }) => ({ name, type: type.name })) ?? [],
    window,
    rings: (question.perDc && dcs.length > 1 ? dcs : [undefined]).map((dc) => ({
      dc,
      arcs: arcsOf(ring, window, facts, dc),
    })),
    ranges: ring.tokens.length,
    ...(subject ? partitionsIn(subject, window) : { dots: [], density: [] }),
    ...verdict,
    change: changeOf(cluster.state.previousRing, ring),
    moves,
  };
}

function partitionsIn(subject: Subject, { start, span }: RingWindow): Pick<RingPicture, 'dots' | 'density'> {
  const partitions = subject.store.directory.inTokenOrder();
  const total = partitions.length;
  /** How many partitions lie before a position, counting on into a second lap. */
  const before = (position: number): number =>
    position >= 1 ? total + before(position - 1) : firstIndex(total, (i) => partitions[i].position >= position);
  const [from, to] = [before(start), before(start + span)];
  if (to - from > MAX_DOTS) {
    const edge = (bin: number): number => before(start + (span * bin) / DENSITY_BINS);
    return {
      dots: [],
      density: Array.from({ length: DENSITY_BINS }, (_, bin) => edge(bin + 1) - edge(bin)),
    };
  }
  const columns = subject.table.partitionKey;
  const dots = Array.from({ length: to - from }, (_, n) => {
    const i = (from + n) % total;
    const { key, position } = partitions[i];
    const at = (position - start + (from + n >= total ? 1 : 0)) / span;
    return { partition: keyRef(columns, key), label: keyLabel(columns, key), at, bytes: partitionBytes(partitions[i]) };
  }).filter(({ bytes }) => bytes > 0);
  return { dots, density: [] };
}

function unavailableRanges(
  cluster: Cluster,
  replication: Replication | undefined,
  question: RingQuestion['availability'],
): Pick<RingPicture, 'unavailable' | 'problem'> & Pick<RangeFacts, 'isUnavailable'> {
  const unasked = { unavailable: 0, isUnavailable: () => false };
  if (!question) return unasked;
  if (!replication)
    return { ...unasked, problem: 'Pick one of your keyspaces: availability depends on its replication.' };
  const lost = cluster.ring.nodes.filter(({ name, dc, rack }) =>
    [name, dc, `${dc}/${rack}`].includes(question.without as string),
  );
  try {
    const { ranges, share } = availability(
      cluster,
      replication,
      question.consistency,
      new Set(lost.map(({ id }) => id)),
    );
    const isUnavailable = (range: number): boolean => !ranges[range].available;
    return { unavailable: 1 - share, isUnavailable };
  } catch (error) {
    if (error instanceof Refusal) return { ...unasked, problem: error.message };
    throw error;
  }
}

function changeOf(before: Ring | undefined, after: Ring): string {
  if (!before) return '';
  const twin = (ring: Ring, { id }: RingNode): RingNode | undefined => ring.nodes.find((node) => node.id === id);
  const joinedOrMoved = after.nodes.flatMap((node) => {
    const old = twin(before, node);
    if (!old) return `${node.name} joined`;
    return old.tokens.every((token, i) => token === node.tokens[i]) ? [] : `${node.name} moved`;
  });
  return listed([
    ...joinedOrMoved,
    ...before.nodes.filter((node) => !twin(after, node)).map(({ name }) => `${name} left`),
  ]);
}

interface Moved extends Pick<RingPicture, 'moves'> {
  /** By range, the share of it whose replicas changed. */
  readonly movedShares: ReadonlyMap<number, number>;
}

const NO_MOVES: Moved = { movedShares: new Map(), moves: [] };

function movedRanges(before: Ring | undefined, after: Ring, replication: Replication): Moved {
  if (before?.partitioner !== after.partitioner) return NO_MOVES;
  const movedShares = new Map<number, number>();
  const byNode = new Map<string, { node: string; gained: number; lost: number }>();
  for (const move of rangeMoves(before, after, replication)) {
    const range = after.rangeOf(move.end);
    movedShares.set(range, (movedShares.get(range) ?? 0) + (move.share / after.share(range) || 0));
    for (const verb of ['gained', 'lost'] as const) {
      for (const { name } of move[verb]) {
        const totals = byNode.get(name) ?? { node: name, gained: 0, lost: 0 };
        totals[verb] += move.share;
        byNode.set(name, totals);
      }
    }
  }
  return { movedShares, moves: [...byNode.values()] };
}
