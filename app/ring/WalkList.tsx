import { Fragment, type ReactNode } from 'react';
import type { Walk } from '../../engine/index.ts';
import { NodeButton } from '../cluster/NodeTag.tsx';
import { COPY_WORDS } from '../cluster/ReplicaTag.tsx';
import { count } from '../ui/format.ts';

import { shorten } from './geometry.ts';

/** From a key to its token, and from there clockwise, with the reason that each node was taken or passed by. */
export function WalkList({ walk }: { readonly walk: Walk }): ReactNode {
  return (
    <div className="walk">
      <p className="key-to-token mono" title={`${walk.label} is hashed as the bytes 0x${walk.hex}`}>
        <b className="partition-key">{shorten(walk.label, 70, 'start')}</b> <span className="muted">→ token</span>{' '}
        <span>{walk.token}</span>
      </p>
      <table className="side-table">
        <caption>Walking clockwise · {walk.replication}</caption>
        <tbody>
          {walk.steps.map(({ node, place, taken, reason, copy, hints, skippedBefore }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a walk of two laps meets a token twice
            <Fragment key={at}>
              {skippedBefore > 0 && (
                <tr className="muted">
                  <td colSpan={3}>… passes {count(skippedBefore, 'more token')}</td>
                </tr>
              )}
              <tr className={taken ? undefined : 'skipped'}>
                <th scope="row">
                  <NodeButton node={node} />
                </th>
                <td className="place">
                  <span className="truncate" title={place}>
                    {place}
                  </span>
                </td>
                <td className="reason">
                  {taken ? <b>Replica:</b> : 'Skipped:'} {reason}
                  {COPY_WORDS[copy] && <mark className="flag">{COPY_WORDS[copy]}</mark>}
                  {hints > 0 && <mark className="flag">{count(hints, 'hint')} waiting</mark>}
                </td>
              </tr>
            </Fragment>
          ))}
        </tbody>
      </table>
      {walk.steps.every(({ taken }) => !taken) && (
        <p className="note warning">
          No node holds this key: the keyspace asks for no replicas in any data centre of this cluster.
        </p>
      )}
    </div>
  );
}
