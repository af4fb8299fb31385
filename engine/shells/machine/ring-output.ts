import { invalid } from '../../errors.ts';
import type { PartitionerName } from '../../ring/model.ts';
import { DEFAULT_DC } from '../../ring/topology.ts';
import type { ClusterSpec } from './cluster-spec.ts';

/** A hundred nodes of 256 tokens print about 3.3 million characters. */
const MAX_RING_OUTPUT_LENGTH = 8_000_000;

interface ListedNode {
  readonly name: string;
  readonly address: string;
  readonly dc: string;
  readonly rack: string;
  readonly tokens: string[];
  readonly down?: true;
}

/**
 * Reads the output of a real `nodetool ring` as the same ring. Nodes are named `n1`,
 * `n2` and so on in the order of their addresses. A row that cannot be read is refused, since a ring that lacks a token
 * would give wrong replicas.
 */
export function specFromRingOutput(text: string): ClusterSpec {
  if (text.length > MAX_RING_OUTPUT_LENGTH) {
    throw invalid(
      `That is more than the ${MAX_RING_OUTPUT_LENGTH} characters that the output of nodetool ring may have.`,
    );
  }
  const nodes = new Map<string, Omit<ListedNode, 'name'>>();
  /** Each data centre's table opens with its last token, alone on a line. */
  const lastTokens: string[] = [];
  let dc = DEFAULT_DC;
  for (const [i, line] of text.split(/\r\n|\r|\n/).entries()) {
    const words = line.trim().split(/\s+/);
    const status = words.findIndex((word, at) => at > 0 && /^(Up|Down|\?)$/i.test(word));
    if (/^Datacenter:$/i.test(words[0])) dc = words.slice(1).join(' ');
    else if (words.length === 1 && TOKEN.test(words[0])) lastTokens.push(bareToken(words[0]));
    else if (status > 0 && STATE.test(words[status + 1] ?? '')) {
      const token = words[words.length - 1];
      if (status < 2 || !TOKEN.test(token)) throw unreadable(i, line);
      // A joining node is listed, but is not yet a replica of anything.
      if (/^Joining/i.test(words[status + 1])) continue;
      const [address, rack] = [words[0], words.slice(1, status).join(' ')];
      const node = nodes.get(address) ?? {
        address,
        dc,
        rack,
        tokens: [],
        ...(/^Down$/i.test(words[status]) && { down: true }),
      };
      if (node.dc !== dc || node.rack !== rack) {
        throw invalid(
          `Line ${i + 1} puts ${address} on ${dc}/${rack}, but an earlier line has ${node.dc}/${node.rack}.`,
        );
      }
      node.tokens.push(bareToken(token));
      nodes.set(address, node);
    } else if (/^[UD][NLJM]$/.test(words[0])) {
      throw invalid('That is the output of nodetool status, which lists no tokens. Paste the output of nodetool ring.');
    } else if (/^\d+(\.\d+){3}/.test(words[0]) || nodes.has(words[0])) throw unreadable(i, line);
  }
  if (nodes.size === 0) throw invalid(`No line is a row of nodetool ring, which has ${COLUMNS}.`);

  const tokens = [...nodes.values()].flatMap((node) => node.tokens);
  const missing = lastTokens.find((token) => !tokens.includes(token));
  if (missing) throw invalid(`The ring is cut short: no row has the token ${missing}, which should end its table.`);
  const listed: ListedNode[] = [...nodes.values()]
    .sort((a, b) => a.address.localeCompare(b.address, 'en', { numeric: true }))
    .map((node, i) => ({ name: `n${i + 1}`, ...node }));
  return { partitioner: partitionerOf(tokens, text), nodes: listed };
}

/** The one line that builds the ring, for a history or a script. */
export function clusterCommandFromRing(text: string): string {
  return `:cluster ${JSON.stringify(specFromRingOutput(text))}`;
}

const TOKEN = /^(-?\d+|[0-9a-f]+|Token\(bytes\[[0-9a-f]+\]\))$/i;
const STATE = /^(Normal|Leaving|Joining|Moving)/i;
const COLUMNS = 'an address, a rack, Up or Down, a state, a load, a share and a token';

function bareToken(word: string): string {
  return word.replace(/^Token\(bytes\[|\]\)$/gi, '');
}

function unreadable(index: number, line: string): Error {
  return invalid(
    `Line ${index + 1} is not a whole row of nodetool ring, which has ${COLUMNS}: ${line.trim().slice(0, 160)}`,
  );
}

/** The output does not name the partitioner, but each one's tokens look different. */
function partitionerOf(tokens: readonly string[], text: string): PartitionerName {
  if (/Token\(bytes\[/i.test(text) || tokens.some((token) => /[a-f]|^0./i.test(token))) return 'ByteOrderedPartitioner';
  const signed = tokens.some((token) => token.startsWith('-'));
  return !signed && tokens.some((token) => token.length > 20) ? 'RandomPartitioner' : 'Murmur3Partitioner';
}
