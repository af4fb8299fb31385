import { md5 } from '@noble/hashes/legacy.js';
import { invalid } from '../errors.ts';
import { NATIVE, parseText } from '../values/index.ts';
import { dealPositions, joinPositions } from './allocation.ts';
import type { RingNode, Token, Topology } from './model.ts';
import { compareTokens, type Partitioner, partitionerNamed } from './partitioner.ts';

export const MAX_NODES = 100;
export const MAX_TOKENS_PER_NODE = 256;
const DEFAULT_TOKENS_PER_NODE = 16;
export const DEFAULT_DC = 'datacenter1';

/** A node as a user describes it. */
export interface NodeSpec {
  readonly name: string;
  readonly dc: string;
  readonly rack: string;
  /** The tokens as text, or how many to generate. */
  readonly tokens?: readonly string[] | number;
  readonly address?: string;
}

/** Nodes `n1`, `n2` and so on, on `rack1`, `rack2` and so on in turn. */
export function numberedNodes(count: number, racks: number, dc = DEFAULT_DC, firstNumber = 1): NodeSpec[] {
  return Array.from({ length: count }, (_, i) => ({ name: `n${firstNumber + i}`, dc, rack: `rack${(i % racks) + 1}` }));
}

export function defaultTopology(): Topology {
  return buildTopology('Murmur3Partitioner', numberedNodes(6, 3));
}

/** The same description always gives the same cluster. Ids count up from `firstId`. */
export function buildTopology(partitioner: string, specs: readonly NodeSpec[], firstId = 0): Topology {
  if (specs.length === 0) throw invalid('A cluster needs at least one node.');
  return withNodes({ partitioner: partitionerNamed(partitioner).name, nodes: [] }, specs, firstId);
}

/** Adds nodes, and leaves the tokens of the others as they are. */
export function withNodes(topology: Topology, specs: readonly NodeSpec[], firstId: number): Topology {
  const total = topology.nodes.length + specs.length;
  if (total > MAX_NODES)
    throw invalid(`A cluster can have at most ${MAX_NODES} nodes, and this one would have ${total}.`);
  const partitioner = partitionerNamed(topology.partitioner);
  const addresses = new Set([...topology.nodes, ...specs].map(({ address }) => address));
  const added = specs.map(({ name, dc, rack, address, tokens = DEFAULT_TOKENS_PER_NODE }, i) => {
    const count = typeof tokens === 'number' ? tokens : tokens.length;
    if (!Number.isInteger(count) || count < 1 || count > MAX_TOKENS_PER_NODE) {
      throw invalid(`A node takes from 1 to ${MAX_TOKENS_PER_NODE} tokens, and ${name} would have ${count}.`);
    }
    if (address !== undefined) parseText(NATIVE.inet, address);
    const id = firstId + i;
    const given = typeof tokens === 'number' ? [] : tokens.map(partitioner.parse);
    const node = { id, name, address: address ?? claimAddress(addresses, name), hostId: hostIdOf(id, name), dc, rack };
    return { node: { ...node, tokens: given }, count };
  });
  const nodes = [...topology.nodes, ...added.map(({ node }) => node)];
  checkDistinct(nodes);
  generateTokens(
    partitioner,
    nodes,
    added.filter(({ node }) => node.tokens.length === 0),
  );
  for (const { node } of added) node.tokens.sort(compareTokens);
  return { partitioner: topology.partitioner, nodes };
}

/** Refuses a cluster in which two nodes share a name, an address or a token. */
export function checkDistinct(nodes: readonly RingNode[]): void {
  const check = (what: string, valuesOf: (node: RingNode) => readonly Token[]): void => {
    const holders = new Map<Token, RingNode>();
    for (const node of nodes) {
      for (const value of valuesOf(node)) {
        const holder = holders.get(value);
        if (holder) throw invalid(`The ${what} ${value} is given twice: to ${holder.name} and to ${node.name}.`);
        holders.set(value, node);
      }
    }
  };
  check('name', ({ name }) => [name]);
  check('address', ({ address }) => [address]);
  check('token', ({ tokens }) => tokens);
}

interface Unplaced {
  readonly node: { readonly dc: string; readonly tokens: Token[] };
  readonly count: number;
}

/** Successive multiples of the golden ratio stay apart, which keeps one data centre's tokens off another's. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const NUDGE = 2 ** -40;

function generateTokens(partitioner: Partitioner, nodes: readonly RingNode[], unplaced: readonly Unplaced[]): void {
  const used = new Set(nodes.flatMap(({ tokens }) => tokens));
  const place = ({ node }: Unplaced, positions: readonly number[]): void => {
    for (let position of positions) {
      while (used.has(partitioner.tokenAt(position))) position = (position + NUDGE) % 1;
      const token = partitioner.tokenAt(position);
      used.add(token);
      node.tokens.push(token);
    }
  };
  for (const [i, dc] of [...new Set(nodes.map((node) => node.dc))].entries()) {
    const joining = unplaced.filter(({ node }) => node.dc === dc);
    const placed = (): number[][] =>
      nodes
        .filter((node) => node.dc === dc && node.tokens.length > 0)
        .map((node) => node.tokens.map(partitioner.position));
    if (placed().length > 0) {
      for (const each of joining) place(each, joinPositions(placed(), each.count));
    } else {
      const counts = joining.map(({ count }) => count);
      for (const [n, positions] of dealPositions(counts, ((i + 1) * GOLDEN) % 1).entries())
        place(joining[n], positions);
    }
  }
}

/** A node named `n7` gets 127.0.0.7 if that is free. */
function claimAddress(addresses: Set<string | undefined>, name: string): string {
  for (let last = Number(/^n([1-9]\d?)$/.exec(name)?.[1] ?? 1); ; last++) {
    const address = `127.0.0.${last}`;
    if (addresses.has(address)) continue;
    addresses.add(address);
    return address;
  }
}

/** Shaped like the random UUID that a real node gives itself. */
function hostIdOf(id: number, name: string): string {
  const bytes = md5(NATIVE.text.encode(`${id} ${name}`));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return NATIVE.uuid.decode(bytes) as string;
}
