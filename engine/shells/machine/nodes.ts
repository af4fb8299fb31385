import type { Cluster } from '../../cluster/cluster.ts';
import type { Hint } from '../../cluster/effects.ts';
import { namesOf } from '../../cluster/failures.ts';
import type { NodeStatus } from '../../cluster/node.ts';
import { assureRunning, setStatus } from '../../cluster/operations/nodes.ts';
import type { RingNode } from '../../ring/model.ts';
import { type Command, type Commands, done, printedTable } from '../command.ts';
import { count, listed } from '../words.ts';
import { lengthOfTime } from './time.ts';

const STATUS_WORDS: Readonly<Record<NodeStatus, string>> = { up: 'running', down: 'stopped', paused: 'paused' };

function hintsFor(cluster: Cluster, nodes: readonly RingNode[]): Hint[] {
  return cluster.state.hints.flatMap(({ target, hints }) => (nodes.some(({ id }) => id === target) ? hints : []));
}

/** What will become of the hints for nodes that have just started. */
function hintNotices(cluster: Cluster, nodes: readonly RingNode[]): string[] {
  const hints = hintsFor(cluster, nodes);
  const expired = hints.filter(({ expiresAtMillis }) => expiresAtMillis <= cluster.clock.nowMillis).length;
  const waiting = hints.length - expired;
  return [
    ...(waiting > 0
      ? [`Other nodes hold ${count(waiting, 'hint')} to hand over, which takes 10 seconds (:skip 10s).`]
      : []),
    ...(expired > 0 ? [`${count(expired, 'hint')} outlived gc_grace_seconds, and will never be handed over.`] : []),
  ];
}

function statusCommand(status: NodeStatus, verb: string, summary: string): Command {
  return {
    usage: 'NODE|RACK|DC...',
    summary,
    run(args, { cluster }) {
      const nodes = args.nodes([args.next('a node, a rack or a data centre'), ...args.rest()]);
      const changed = nodes.filter((node) => setStatus(cluster, node, status));
      if (changed.length === 0) {
        return done(
          `Nothing changed: ${listed(nodes.map(({ id, name }) => `${name} is ${STATUS_WORDS[cluster.node(id).status]}`))}.`,
        );
      }
      const waiting = status === 'up' ? hintNotices(cluster, changed) : [];
      const caveat =
        status === 'paused'
          ? ['A real cluster would mark a silent node as down after about 20 seconds. Here that takes :stop.']
          : [];
      return done(`${verb} ${listed(namesOf(changed))}.`, ...waiting, ...caveat);
    },
  };
}

export const NODE_COMMANDS: Commands = {
  stop: statusCommand('down', 'Stopped', 'Stops nodes. The others know, so requests that need them are unavailable.'),
  pause: statusCommand('paused', 'Paused', 'Freezes nodes. They look alive and do not answer, so requests time out.'),
  start: statusCommand('up', 'Started', 'Starts stopped or paused nodes. :start all starts every node.'),
  coordinator: {
    usage: 'NODE|auto',
    summary: 'Sends later statements through that node. With auto, through the first that is running.',
    run(args, session) {
      const word = args.next('a node, or auto');
      args.end();
      const isAuto = word.text === 'auto' && !namesOf(session.cluster.ring.nodes).includes('auto');
      const node = isAuto ? undefined : args.node(word);
      if (node) assureRunning(session.cluster, [node], 'Coordinating');
      session.coordinator = node?.name;
      return done(`${node?.name ?? 'The first running node'} coordinates from now on.`);
    },
  },
  nodes: {
    usage: '',
    summary: 'Lists the nodes.',
    run(args, { cluster }) {
      args.end();
      const rows = cluster.ring.nodes.map((node) => {
        const { status, skewMillis } = cluster.node(node.id);
        const { name, address, dc, rack, tokens } = node;
        return [
          name,
          address,
          dc,
          rack,
          `${tokens.length}`,
          STATUS_WORDS[status],
          lengthOfTime(skewMillis),
          `${hintsFor(cluster, [node]).length}`,
        ];
      });
      return printedTable([
        ['Node', 'Address', 'Data centre', 'Rack', 'Tokens', 'Status', 'Skew', 'Hints for it'],
        ...rows,
      ]);
    },
  },
};
