/** The refusals that come from the state of the cluster and not from the statement. */
import { type ErrorFields, Refusal } from '../errors.ts';
import type { RingNode } from '../ring/model.ts';
import type { Shortfall } from './consistency.ts';
import type { Consistency } from './request.ts';
import type { Readers, Route } from './router.ts';

export function namesOf(nodes: readonly RingNode[]): string[] {
  return nodes.map(({ name }) => name);
}

function needs(consistency: Consistency, { required, dc }: Shortfall): string {
  return `${consistency} needs ${required} ${required === 1 ? 'replica' : 'replicas'}${dc === undefined ? '' : ` in ${dc}`}`;
}

/** Throws unless enough of a route's replicas are alive. Nothing has been sent yet, so nothing is stored. */
export function assureAvailable(consistency: Consistency, { unavailable, replicas, alive }: Route): void {
  if (!unavailable) return;
  const { required, found, dc } = unavailable;
  const down = namesOf(replicas.filter((node) => !alive.includes(node)));
  const placed =
    replicas.length === 0
      ? 'The keyspace places this data on no node.'
      : `This data lives on ${namesOf(replicas).join(', ')}.`;
  const cause =
    down.length > 0
      ? `Down: ${down.join(', ')}. Other nodes cannot stand in, since they do not hold it.`
      : 'That is fewer copies than the level asks for, even with every node up.';
  throw new Refusal(
    'unavailable',
    `${needs(consistency, unavailable)}, and ${found} ${found === 1 ? 'is' : 'are'} alive.`,
    {
      why: `${placed} ${cause}`,
      // Cassandra tells drivers of no live replica when one data centre fails EACH_QUORUM.
      fields: { consistency, required, alive: consistency === 'EACH_QUORUM' && dc !== undefined ? 0 : found },
    },
  );
}

export function writeTimeout(consistency: Consistency, late: Shortfall, writeType: ErrorFields['writeType']): Refusal {
  const unwritten = writeType === 'CAS' || writeType === 'BATCH_LOG';
  const who =
    writeType === 'BATCH_LOG'
      ? `the batch log needs ${late.required} other ${late.required === 1 ? 'node' : 'nodes'}`
      : needs(consistency, late);
  return new Refusal('write_timeout', `The write timed out: ${who}, and ${late.found} answered.`, {
    why: unwritten
      ? 'It failed at a step that comes before any table is written. A real client cannot tell that, and must read to find out.'
      : 'A timeout undoes nothing. The replicas that answered keep the write, and hints or repair can still carry it to the rest.',
    fields: { consistency, required: late.required, received: late.found, writeType },
  });
}

/** Throws unless enough of the replicas that a read asks do answer. */
export function assureAnswered(consistency: Consistency, { late, asked, answering }: Readers): void {
  if (!late) return;
  const silent = namesOf(asked.filter((node) => !answering.includes(node)));
  throw new Refusal('read_timeout', `The read timed out: ${needs(consistency, late)}, and ${late.found} answered.`, {
    why: `The coordinator took ${silent.join(', ')} for alive, and waited in vain.`,
    fields: { consistency, required: late.required, received: late.found, dataPresent: answering.includes(asked[0]) },
  });
}
