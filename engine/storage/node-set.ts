const interned = new Map<string, NodeSet>();

/** A set of node ids. There is one object for each distinct set, so `===` compares them. */
export class NodeSet {
  private readonly members: Uint8Array;
  private readonly overlaps = new Map<NodeSet, NodeSet>();
  private readonly remainders = new Map<NodeSet, NodeSet>();

  private constructor(readonly ids: readonly number[]) {
    this.members = new Uint8Array((ids.at(-1) ?? 0) + 1);
    for (const id of ids) this.members[id] = 1;
  }

  static of(ids: Iterable<number>): NodeSet {
    const sorted = [...new Set(ids)].sort((a, b) => a - b);
    const key = sorted.join();
    const set = interned.get(key) ?? new NodeSet(sorted);
    interned.set(key, set);
    return set;
  }

  get isEmpty(): boolean {
    return this.ids.length === 0;
  }

  has(id: number): boolean {
    return id < this.members.length && this.members[id] === 1;
  }

  intersect(other: NodeSet): NodeSet {
    return other === this ? this : this.filter(other, true, this.overlaps);
  }

  minus(other: NodeSet): NodeSet {
    return this.filter(other, false, this.remainders);
  }

  private filter(other: NodeSet, inOther: boolean, known: Map<NodeSet, NodeSet>): NodeSet {
    let result = known.get(other);
    if (!result) {
      result = NodeSet.of(this.ids.filter((id) => other.has(id) === inOther));
      known.set(other, result);
    }
    return result;
  }
}
