import { namesOf } from '../../cluster/failures.ts';
import { type Availability, availability } from '../../cluster/operations/availability.ts';
import { idsOf } from '../../cluster/operations/nodes.ts';
import { CONSISTENCY_LEVELS } from '../../cluster/request.ts';
import type { RingNode } from '../../ring/model.ts';
import type { Ring } from '../../ring/ring.ts';
import { aligned, type Commands, printed } from '../command.ts';
import { count, listed } from '../words.ts';

const MAX_LISTED_RANGES = 200;

/** Never rounds a ring with a hole in it up to the whole. */
function percent(share: number): string {
  return `${(share < 1 ? Math.min(99.9, 100 * share) : 100).toFixed(1)}%`;
}

/** Each node, rack and data centre, by the name that `:stop` takes. */
function failureDomains({ nodes }: Ring): [label: string, nodes: RingNode[]][] {
  const oneDc = nodes.every(({ dc }) => dc === nodes[0].dc);
  const labelsOf = ({ name, dc, rack }: RingNode): string[] => [
    `node ${name}`,
    `rack ${oneDc ? rack : `${dc}/${rack}`}`,
    `data centre ${dc}`,
  ];
  const labels = [0, 1, 2].flatMap((kind) => [...new Set(nodes.map((node) => labelsOf(node)[kind]))]);
  return labels.map((label) => [label, nodes.filter((node) => labelsOf(node).includes(label))]);
}

export const PLACEMENT_COMMANDS: Commands = {
  replicas: {
    usage: 'KEYSPACE TOKEN',
    summary: "Prints a token's replicas, in the order of the walk round the ring.",
    run(args, { cluster: { ring } }) {
      const { replication } = args.keyspace(args.next('a keyspace'));
      const token = ring.partitioner.parse(args.next('a token').text);
      args.end();
      return printed(namesOf(ring.replicas(replication, ring.rangeOf(token))));
    },
  },
  availability: {
    usage: 'KEYSPACE [LEVEL] [without NODE|RACK|DC...]',
    summary: 'Shows which token ranges can be served at a level, and what each further failure would leave.',
    run(args, session) {
      const { cluster } = session;
      const { ring } = cluster;
      const { name, replication } = args.keyspace(args.next('a keyspace'));
      const levelWord = args.peek()?.text.toLowerCase() === 'without' ? undefined : args.optional();
      const level = levelWord ? args.choice(levelWord, 'a consistency level', CONSISTENCY_LEVELS) : session.consistency;
      const failed = args.flag('without', 'WITHOUT')
        ? args.nodes([args.next('a node, a rack or a data centre'), ...args.rest()])
        : [];
      args.end();
      const chosen = ring.nodes.find((node) => node.name === session.coordinator)?.id;
      const without = (more: readonly RingNode[]): Availability =>
        availability(cluster, replication, level, new Set(idsOf([...failed, ...more])), chosen);

      const { ranges, share, localDc } = without([]);
      const short = ranges.flatMap(({ available, alive, required }, range) => {
        const replicas = namesOf(ring.replicas(replication, range)).join(' ');
        return available
          ? []
          : [[`(${ring.startOf(range)}, ${ring.tokens[range]}]`, `${alive}`, `${required}`, replicas]];
      });
      const where = `${level.startsWith('LOCAL') ? ` in ${localDc}` : ''}${failed.length > 0 ? `, without ${listed(namesOf(failed))}` : ''}`;
      const lines = [
        `${name} at ${level}${where}: ${percent(share)} of the ring is available (${ranges.length - short.length} of ${count(ranges.length, 'range')}).`,
      ];
      if (short.length > 0)
        lines.push(
          '',
          ...aligned([['Unavailable range', 'Alive', 'Required', 'Replicas'], ...short.slice(0, MAX_LISTED_RANGES)]),
        );
      if (short.length > MAX_LISTED_RANGES) lines.push(`and ${short.length - MAX_LISTED_RANGES} more`);
      const further = failureDomains(ring).map(([label, nodes]) => {
        const left = without(nodes);
        return [
          label,
          `${percent(left.share)}${level.startsWith('LOCAL') && left.localDc !== localDc ? ` in ${left.localDc}` : ''}`,
        ];
      });
      lines.push('', ...aligned([['If this failed too', 'Available'], ...further]));
      return printed(lines.map((line) => line.trimEnd()));
    },
  },
};
