/** A plan in a few plain words and strings, for whoever must judge a query without running it. */
import { quoteName } from '../../values/index.ts';
import { textOf } from '../names.ts';
import { hasIn } from '../where/layout.ts';
import { obstacleTo } from '../where/obstacles.ts';
import type { Restriction } from '../where/restriction.ts';
import { inWords } from '../where/wording.ts';
import type { SelectPlan } from './plan.ts';

export interface Verdict {
  /** From cheapest to dearest: one partition, several named ones, an index across the nodes, or a scan of the ring. */
  readonly kind: 'partition' | 'partitions' | 'index' | 'scan';
  readonly reason: string;
  /** The relations, as written, that mark out the rows read in each partition. None if all of them are read. */
  readonly slice: readonly string[];
  readonly reversed: boolean;
  /** The names of the indexes that are searched. */
  readonly indexes: readonly string[];
  /** The relations, as written, that only throw away rows already read. */
  readonly filters: readonly string[];
  /** Why the query needs ALLOW FILTERING, if it does. */
  readonly whyFiltering: string | undefined;
}

/** `text` is the text that the plan was made from. */
export function verdictOf(plan: SelectPlan, text: string): Verdict {
  const { layout, indexes, filters, unserved } = plan.where;
  const written = (restrictions: readonly Restriction[]): string[] => [
    ...new Set(restrictions.map(({ span }) => textOf(text, span))),
  ];
  const served = new Set([...layout.slicing, ...indexes.flatMap((use) => use.restrictions)]);
  const searched = [...indexes, ...(plan.nearest ? [plan.nearest] : [])].map(({ index }) => index.name);
  const obstacle = unserved.length > 0 ? obstacleTo(unserved[0], layout) : undefined;
  return {
    ...reach(plan, searched),
    slice: written(layout.slicing),
    reversed: plan.order.reversed,
    indexes: [...new Set(searched)],
    filters: written(filters.filter((filter) => !served.has(filter))),
    whyFiltering: obstacle && `${obstacle.problem} ${obstacle.why}`,
  };
}

function reach({ table, where: { layout } }: SelectPlan, indexes: readonly string[]): Pick<Verdict, 'kind' | 'reason'> {
  const key = inWords(table.partitionKey);
  if (layout.namesPartitions) {
    return hasIn(layout.key)
      ? { kind: 'partitions', reason: `IN lists values of the partition key, ${key}, and each is a read of its own.` }
      : { kind: 'partition', reason: `The partition key, ${key}, leads straight to the replicas of one partition.` };
  }
  const ring = layout.tokens.length > 0 ? 'the range of tokens' : 'the whole ring';
  if (indexes.length === 0) {
    return { kind: 'scan', reason: `No partition is named by ${key}, so the read goes through ${ring}.` };
  }
  return {
    kind: 'index',
    reason: `No partition is named by ${key}, and each node's ${quoteName(indexes[0])} covers only its own data, so nodes are asked along ${ring}.`,
  };
}
