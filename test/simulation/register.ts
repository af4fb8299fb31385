type Content = number | null;

interface Swap {
  readonly expected: Content;
  readonly next: Content;
}

interface World {
  readonly content: Content;
  /** The swaps of unknown outcome that have not happened in this world, and still might. */
  readonly pending: readonly Swap[];
}

/**
 * Checks that the conditional writes and serial reads of one key are linearizable. They are sent one at a time, but one that
 * ends in an error may take effect at any later moment, or never. So the model keeps every world that could explain the
 * answers so far, and the history is linearizable for as long as one is left.
 */
export class RegisterModel {
  #worlds: World[] = [{ content: null, pending: [] }];

  get contents(): Content[] {
    return [...new Set(this.#worlds.map(({ content }) => content))];
  }

  /** A serial read, or a failed condition, showed this content. False if nothing explains it. */
  saw(content: Content): boolean {
    const reachable = new Map<string, World>();
    const visit = (world: World): void => {
      const key = JSON.stringify(world);
      if (reachable.has(key)) return;
      reachable.set(key, world);
      for (const swap of world.pending) {
        if (swap.expected !== world.content) continue;
        visit({ content: swap.next, pending: world.pending.filter((other) => other !== swap) });
      }
    };
    this.#worlds.forEach(visit);
    this.#worlds = [...reachable.values()].filter((world) => world.content === content);
    return this.#worlds.length > 0;
  }

  applied({ expected, next }: Swap): boolean {
    const possible = this.saw(expected);
    this.#worlds = this.#worlds.map(({ pending }) => ({ content: next, pending }));
    return possible;
  }

  unknown(swap: Swap): void {
    this.#worlds = this.#worlds.map(({ content, pending }) => ({ content, pending: [...pending, swap] }));
  }
}
