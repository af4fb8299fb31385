import type { NodeShare } from '../../engine/index.ts';
import { nodeColour } from '../cluster/nodes.ts';
import { projectedBytes, roughly } from './amounts.ts';
import type { Bar } from './Bars.tsx';

export function writeBars(nodes: readonly NodeShare[]): Bar[] {
  return nodes.map((node) => ({
    name: node.name,
    colour: nodeColour(node),
    amount: node.writesPerSecond,
    text: `${roughly(Number(node.writesPerSecond.toPrecision(2)))}/s`,
  }));
}

export function dataBars(nodes: readonly NodeShare[]): Bar[] {
  return nodes.map((node) => ({
    name: node.name,
    colour: nodeColour(node),
    amount: node.bytes,
    text: projectedBytes(Number(node.bytes.toPrecision(2))),
  }));
}
