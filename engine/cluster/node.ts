/** A paused node is the awkward case: the others take it for alive, send it requests and wait in vain. */
export type NodeStatus = 'up' | 'down' | 'paused';

export interface NodeState {
  readonly status: NodeStatus;
  /** When the status last changed. */
  readonly sinceMillis: number;
  readonly startedAtMillis: number;
  /** How far its clock is ahead of the cluster's. */
  readonly skewMillis: number;
  /** Whether it stores hints when it coordinates. */
  readonly handoff: boolean;
}

export function startedNode(atMillis: number): NodeState {
  return { status: 'up', sinceMillis: atMillis, startedAtMillis: atMillis, skewMillis: 0, handoff: true };
}
