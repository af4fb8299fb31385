import * as v from 'valibot';
import { invalid, Refusal, type Span } from '../../errors.ts';
import type { Topology } from '../../ring/model.ts';
import { DEFAULT_DC, MAX_NODES, MAX_TOKENS_PER_NODE, type NodeSpec, numberedNodes } from '../../ring/topology.ts';
import { excerpt } from '../../values/quoting.ts';
import type { Arguments, Word } from '../arguments.ts';

/** What `:cluster` asks for. */
export interface ClusterSpec {
  readonly partitioner: string;
  readonly nodes: readonly (NodeSpec & { readonly down?: boolean })[];
}

const MAX_LABEL_LENGTH = 64;
const LABEL = /^[^\p{C}"']+$/u;
const LABEL_RULE = `must be text of 1 to ${MAX_LABEL_LENGTH} characters, without quotes`;

const label = v.pipe(v.string(LABEL_RULE), v.maxLength(MAX_LABEL_LENGTH, LABEL_RULE), v.regex(LABEL, LABEL_RULE));
const TOKEN_RULE = 'must be in quotes, because a JSON number loses the last digits of a large token';
const token = v.pipe(
  v.union([v.string(), v.pipe(v.number(), v.safeInteger(TOKEN_RULE))], TOKEN_RULE),
  v.transform(String),
);
const clusterJson = v.strictObject(
  {
    partitioner: v.optional(v.string('must be text')),
    nodes: v.optional(
      v.array(
        v.strictObject(
          {
            name: label,
            dc: v.optional(label, DEFAULT_DC),
            rack: v.optional(label, 'rack1'),
            address: v.optional(label),
            tokens: v.optional(
              v.lazy((input) => (typeof input === 'number' ? v.number() : v.array(token, 'must be a list or a count'))),
            ),
            down: v.optional(v.boolean('must be true or false')),
          },
          'does not fit: a node has "name", and may have "dc", "rack", "address", "tokens" and "down"',
        ),
        'must be a list',
      ),
    ),
  },
  'does not fit: a cluster has "partitioner" and "nodes"',
);

/** The name of a node, rack or data centre. */
export function labelOf({ text, span }: { readonly text: string; readonly span?: Span }): string {
  if (v.is(label, text)) return text;
  throw invalid(`The name ${excerpt(text)} ${LABEL_RULE}.`, { span });
}

export function wholeNumber({ text, span }: Word, what: string, min: number, max: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= min && value <= max) return value;
  throw invalid(`${what} must be a whole number from ${min} to ${max}, not ${text}.`, { span });
}

/** The same nodes under another partitioner, whose tokens they need afresh. */
function sameNodes({ nodes }: Topology): NodeSpec[] {
  return nodes.map(({ name, dc, rack, address, tokens }) => ({ name, dc, rack, address, tokens: tokens.length }));
}

export function specFromJson(text: string, current: Topology): ClusterSpec {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal('syntax', `The cluster must be JSON, on one line. ${(error as SyntaxError).message}`);
  }
  const parsed = v.safeParse(clusterJson, json, { abortEarly: true });
  if (!parsed.success) throw invalid(`In the cluster, ${v.getDotPath(parsed.issues[0])} ${parsed.issues[0].message}.`);
  const { partitioner = current.partitioner, nodes = sameNodes(current) } = parsed.output;
  return { partitioner, nodes };
}

/** Reads `6 racks=3 tokens=16`, `east=3 west=3`, `default`, or just `partitioner=random`, which keeps the nodes. */
export function specFromShorthand(args: Arguments, current: Topology): ClusterSpec {
  if (args.flag('default')) {
    args.end();
    return { partitioner: 'Murmur3Partitioner', nodes: numberedNodes(6, 3) };
  }
  const partitioner = args.option('partitioner')?.text ?? current.partitioner;
  const [racksWord, tokensWord] = [args.option('racks'), args.option('tokens')];
  const racks = racksWord ? wholeNumber(racksWord, 'The number of racks', 1, MAX_NODES) : 3;
  const nodes: NodeSpec[] = [];
  for (const { text, span } of args.rest()) {
    const [, dc = DEFAULT_DC, size] = /^(?:nodes=|(.+)=)?(.*)$/s.exec(text) as RegExpExecArray;
    if (/^(rack|token|node|dc|rf)s?$/i.test(dc))
      throw new Refusal('syntax', `${dc} is not a setting of :cluster. Usage: ${args.usage}`, { span });
    const total = wholeNumber({ text: size, span }, 'The number of nodes', 1, MAX_NODES);
    nodes.push(...numberedNodes(total, racks, labelOf({ text: dc, span }), nodes.length + 1));
  }
  if (nodes.length === 0) {
    nodes.push(
      ...sameNodes(current).map((node, i) => (racksWord ? { ...node, rack: `rack${(i % racks) + 1}` } : node)),
    );
  }
  if (!tokensWord) return { partitioner, nodes };
  const tokens = wholeNumber(tokensWord, 'The number of tokens', 1, MAX_TOKENS_PER_NODE);
  return { partitioner, nodes: nodes.map((node) => ({ ...node, tokens })) };
}

/** The JSON that `:cluster` takes to build this very cluster. */
export function clusterJsonOf({ partitioner, nodes }: Topology): string {
  return JSON.stringify({
    partitioner,
    nodes: nodes.map(({ name, dc, rack, address, tokens }) => ({
      name,
      dc,
      rack,
      address,
      tokens: tokens.map(String),
    })),
  });
}
