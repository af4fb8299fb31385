/** The `replication` option of a keyspace. */
import { invalid } from '../../errors.ts';
import type { Replication } from '../../schema/model.ts';
import { quoteText } from '../../values/index.ts';
import { replicationOptions } from '../describe/definitions.ts';
import { closest, replaceSpan } from '../names.ts';
import type { Property } from '../syntax/ast.ts';
import { EXAMPLE_REPLICATION } from '../syntax/lessons/examples.ts';
import { config, type Drafting } from './draft.ts';
import { ANYTHING, OptionMap, parseInt32 } from './properties.ts';

const PACKAGE = 'org.apache.cassandra.locator';
const FACTOR = 'replication_factor';
const OLD_STRATEGY = 'OldNetworkTopologyStrategy';

export function readReplication(
  property: Property,
  previous: Replication | undefined,
  drafting: Drafting,
): Replication {
  const map = new OptionMap(property, EXAMPLE_REPLICATION, drafting);
  const strategy = readStrategy(map, drafting);
  if (strategy === 'NetworkTopologyStrategy') return perDataCentre(map, previous, drafting);
  map.check(strategy, { class: ANYTHING, [FACTOR]: ANYTHING });
  const text = map.get(FACTOR) ?? (previous && replicationOptions(previous)[FACTOR]) ?? '1';
  const factor = readFactor(text, FACTOR, map);
  warnIfTooMany(factor, drafting.cluster.ring.nodes.length, 'the cluster', drafting);
  return { strategy, factor, ...spellingsOf([[FACTOR, text]]) };
}

function readStrategy(map: OptionMap, drafting: Drafting): Exclude<Replication['strategy'], 'LocalStrategy'> {
  const written = map.get('class')?.replace(`${PACKAGE}.`, '');
  const span = map.spanOf('class');
  if (written === 'LocalStrategy') throw invalid("LocalStrategy is only for Cassandra's own keyspaces.", { span });
  if (written !== OLD_STRATEGY) {
    return map.className('replication strategy', PACKAGE, ['SimpleStrategy', 'NetworkTopologyStrategy']);
  }
  const history = `${OLD_STRATEGY} was removed in Cassandra 4.0.`;
  if (drafting.strict) {
    const statement = replaceSpan(drafting.text, span, "'NetworkTopologyStrategy'");
    throw config(history, { span, fixes: [{ title: 'Use NetworkTopologyStrategy', statement }] });
  }
  drafting.notices.push(
    `${history} Ringside keeps it for older courses; a real cluster needs NetworkTopologyStrategy.`,
  );
  return OLD_STRATEGY;
}

/** `replication_factor` stands for every data centre that has no count of its own, here or from before. */
function perDataCentre(map: OptionMap, previous: Replication | undefined, drafting: Drafting): Replication {
  const { nodes } = drafting.cluster.ring;
  const centres = [...new Set(nodes.map(({ dc }) => dc))];
  const before = previous?.strategy === 'NetworkTopologyStrategy' ? Object.entries(replicationOptions(previous)) : [];
  const everywhere = map.get(FACTOR) ?? (map.entries.size === 1 && before.length === 0 ? '1' : undefined);
  const counts = new Map([
    ...(everywhere === undefined ? [] : centres.map((centre) => [centre, everywhere] as const)),
    ...(everywhere !== undefined || map.entries.size === 1 ? before : []),
    ...Object.entries(map.toRecord()),
  ]);
  counts.delete('class');
  counts.delete(FACTOR);
  const kept = [...counts].filter(([, text]) => text !== '0');
  if (kept.length === 0) throw config('At least one data centre must hold a replica.', { span: map.span });
  const factors = new Map(
    kept.map(([centre, text]) => [centre, readFactor(text, map.entries.has(centre) ? centre : FACTOR, map)]),
  );
  const strangers = [...factors.keys()].filter((centre) => !centres.includes(centre));
  if (strangers.length > 0) {
    const key = map.entries.get(strangers[0])?.key;
    const unused = centres.filter((centre) => !map.entries.has(centre));
    const meant = closest(strangers[0], [...unused, FACTOR]) ?? unused[0];
    const everyCentre = `{'class': 'NetworkTopologyStrategy', '${FACTOR}': ${factors.get(strangers[0])}}`;
    const fix =
      key && meant && strangers.length === 1
        ? map.replacement(key, meant)
        : { title: 'Replicate to every data centre', statement: replaceSpan(drafting.text, map.span, everyCentre) };
    throw config(
      `The cluster has no data centre ${quoteText(strangers[0])}. It has ${centres.map(quoteText).join(', ')}.`,
      {
        span: key?.span ?? map.span,
        why: 'Each key names a data centre exactly, capitals included, and says how many replicas to place there.',
        fixes: [fix],
      },
    );
  }
  for (const [centre, factor] of factors) {
    warnIfTooMany(factor, nodes.filter(({ dc }) => dc === centre).length, `data centre ${centre}`, drafting);
  }
  return { strategy: 'NetworkTopologyStrategy', factors, ...spellingsOf(kept) };
}

function readFactor(text: string, key: string, map: OptionMap): number {
  const factor = parseInt32(text.replace(/\/0+$/, ''));
  if (factor !== undefined && factor >= 0) return factor;
  const message = /^\d+\/\d+$/.test(text)
    ? 'Transient replicas are switched off, as in a default Cassandra.'
    : `A count of replicas is a whole number from 0 up, not ${quoteText(text)}.`;
  throw config(message, { span: map.spanOf(key) });
}

function spellingsOf(counts: readonly (readonly [string, string])[]): Pick<Replication, 'spellings'> {
  const unusual = counts.filter(([, text]) => String(Number(text)) !== text);
  return unusual.length > 0 ? { spellings: Object.fromEntries(unusual) } : {};
}

function warnIfTooMany(factor: number, nodeCount: number, place: string, { warnings }: Drafting): void {
  if (factor <= nodeCount) return;
  warnings.push(
    `The keyspace asks for ${factor} replicas, but ${place} has only ${nodeCount} ${nodeCount === 1 ? 'node' : 'nodes'}. Consistency levels still count from ${factor}.`,
  );
}
