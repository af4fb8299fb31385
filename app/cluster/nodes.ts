import type { NodeSummary } from '../../engine/index.ts';
import { runCommand } from '../state/run.ts';
import type { MenuItem } from '../ui/Menu.tsx';

const NODE_COLOURS = 8;

/** A numbered node goes by its number, so that n1 has the same colour in every cluster. */
export function nodeColour({ id, name }: Pick<NodeSummary, 'id' | 'name'>): string {
  const number = Number(/[1-9]\d{0,2}$/.exec(name)?.[0] ?? id + 1);
  return `var(--node-${(number - 1) % NODE_COLOURS})`;
}

/** A name as one word of a command. Names hold no quotes, but may hold spaces. */
export function word(name: string): string {
  return /\s/.test(name) ? `"${name}"` : name;
}

/** A menu item that runs a command, and shows it so that the user learns to type it. */
export function commandItem(label: string, command: string): MenuItem {
  return { label, hint: command, run: () => void runCommand(command) };
}

/** What can be done to a node, given its state. */
export function nodeCommands(node: NodeSummary, nodes: readonly NodeSummary[]): (MenuItem | 'separator')[] {
  const { dc, rack, state } = node;
  const name = word(node.name);
  const oneDc = nodes.every((other) => other.dc === dc);
  const group = (what: string, who: string, members: readonly NodeSummary[]): MenuItem[] => {
    if (members.length < 2 || members.length === nodes.length) return [];
    const running = members.some((member) => member.state === 'up');
    return [
      running ? commandItem(`Stop ${what}`, `:stop ${word(who)}`) : commandItem(`Start ${what}`, `:start ${word(who)}`),
    ];
  };
  const inDc = nodes.filter((other) => other.dc === dc);
  const inRack = inDc.filter((other) => other.rack === rack);
  return [
    ...(state === 'up' ? [] : [commandItem('Start', `:start ${name}`)]),
    ...(state === 'down' ? [] : [commandItem('Stop', `:stop ${name}`)]),
    ...(state === 'up'
      ? [commandItem('Pause', `:pause ${name}`), commandItem('Coordinate', `:coordinator ${name}`)]
      : []),
    ...group('its rack', oneDc ? rack : `${dc}/${rack}`, inRack),
    ...group('its data centre', dc, inDc),
    'separator',
    state === 'down'
      ? { ...commandItem('Remove', `nodetool removenode ${node.hostId}`), hint: 'nodetool removenode' }
      : commandItem('Decommission', `nodetool -h ${name} decommission`),
  ];
}
