import { invalid } from '../../errors.ts';
import type { PartitionerName } from '../../ring/model.ts';
import { DEFAULT_DC } from '../../ring/topology.ts';
import { excerpt } from '../../values/quoting.ts';
import { type ClusterSpec, labelOf } from './cluster-spec.ts';

/** A hundred nodes of 256 tokens print about 3.3 million characters. */
const MAX_RING_OUTPUT_LENGTH = 8_000_000;

/** Before Cassandra 4, a ByteOrdered token was wrapped in words. */
const TOKEN = /^(?:(-?\d+|[0-9a-f]+)|Token\(bytes\[([0-9a-f]+)\]\))$/i;
/** A rack's name may fill its column, which leaves no space before the status. */
const STATUS = /(Up|Down|\?)\s+(Normal|Leaving|Joining|Moving)/;
const ADDRESS = /^(?:(\d+(?:\.\d+){3})(?::\d+)?|\[([0-9a-f:]+)\]:\d+|([0-9a-f]*(?::[0-9a-f]*){2,}))$/i;
const COLUMNS = 'an address, a rack, Up or Down, a state, a load, a share and a token';

interface Host {
  readonly dc: string;
  readonly rack: string;
  readonly down: true | undefined;
  readonly tokens: string[];
}

/**
 * Reads the output of a real `nodetool ring` as the same ring. A row that cannot be read is refused, since a ring that lacks a
 * token would give wrong replicas.
 */
export function specFromRingOutput(text: string): ClusterSpec {
  if (text.length > MAX_RING_OUTPUT_LENGTH) {
    throw invalid(
      `That is more than the ${MAX_RING_OUTPUT_LENGTH} characters that the output of nodetool ring may have.`,
    );
  }
  const hosts = new Map<string, Host>();
  /** Each data centre's table opens with its last token, alone on a line. */
  const lastTokens = new Set<string>();
  let dc = DEFAULT_DC;
  let hasDcColumn = false;
  for (const [i, line] of text.split(/\r\n|\r|\n/).entries()) {
    const words = wordsOf(line);
    const status = STATUS.exec(line);
    const token = groupOf(TOKEN, words[words.length - 1]);
    const unreadable = (): Error =>
      invalid(`Line ${i + 1} is not a whole row of nodetool ring, which has ${COLUMNS}: ${excerpt(words.join(' '))}`);
    if (words[0] === 'Datacenter:') dc = words.slice(1).join(' ');
    else if (words[0] === 'Address') hasDcColumn = words[1] === 'DC';
    else if (words.length === 1 && token) lastTokens.add(token);
    else if (status) {
      const [name, ...place] = wordsOf(line.slice(0, status.index));
      if (hasDcColumn) dc = place.shift() ?? dc;
      if (place.length === 0 || !token) throw unreadable();
      // A joining node is listed, but is not yet a replica of anything.
      if (status[2] === 'Joining') lastTokens.delete(token);
      else
        hostFor(hosts, name, {
          dc,
          rack: place.join(' '),
          down: status[1] === 'Down' || undefined,
          tokens: [],
        }).tokens.push(token);
    } else if (/^[UD][NLJM]$/.test(words[0])) {
      throw invalid('That is the output of nodetool status, which lists no tokens. Paste the output of nodetool ring.');
    } else if (ADDRESS.test(words[0]) || hosts.has(words[0])) throw unreadable();
  }
  if (hosts.size === 0) throw invalid(`No line is a row of nodetool ring, which has ${COLUMNS}.`);

  const tokens = [...hosts.values()].flatMap((host) => host.tokens);
  for (const token of tokens) lastTokens.delete(token);
  const [missing] = lastTokens;
  if (missing)
    throw invalid(`The ring is cut short: no row has the token ${excerpt(missing)}, which should end its table.`);
  return { partitioner: partitionerOf(tokens, text), nodes: namedNodes(hosts) };
}

/** The one line that builds the ring, for a history or a script. */
export function clusterCommandFromRing(text: string): string {
  return `:cluster ${JSON.stringify(specFromRingOutput(text))}`;
}

function wordsOf(text: string): string[] {
  return text.trim().split(/\s+/);
}

function groupOf(pattern: RegExp, word: string): string | undefined {
  return pattern.exec(word)?.slice(1).find(Boolean);
}

function hostFor(hosts: Map<string, Host>, name: string, listed: Host): Host {
  const host = hosts.get(name) ?? listed;
  if (host.dc !== listed.dc || host.rack !== listed.rack) {
    throw invalid(`${name} is listed both on ${host.dc}/${host.rack} and on ${listed.dc}/${listed.rack}.`);
  }
  hosts.set(name, host);
  return host;
}

/** Nodes are `n1`, `n2` and so on in the order of their addresses. One that is listed by its host name keeps that. */
function namedNodes(hosts: ReadonlyMap<string, Host>): ClusterSpec['nodes'] {
  // Nodes that differ only by port are given addresses of their own.
  const addresses = [...hosts.keys()].flatMap((host) => groupOf(ADDRESS, host) ?? []);
  const shared = new Set(addresses).size < addresses.length;
  return [...hosts]
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([host, { dc, rack, ...rest }], i) => {
      const address = groupOf(ADDRESS, host);
      const name = address ? `n${i + 1}` : labelOf({ text: host });
      return {
        name,
        address: shared ? undefined : address,
        dc: labelOf({ text: dc }),
        rack: labelOf({ text: rack }),
        ...rest,
      };
    });
}

/** The output does not name the partitioner, but each one's tokens look different. */
function partitionerOf(tokens: readonly string[], text: string): PartitionerName {
  if (/Token\(bytes\[/i.test(text) || tokens.some((token) => /[a-f]|^0./i.test(token))) return 'ByteOrderedPartitioner';
  const signed = tokens.some((token) => token.startsWith('-'));
  return !signed && tokens.some((token) => token.length > 20) ? 'RandomPartitioner' : 'Murmur3Partitioner';
}
