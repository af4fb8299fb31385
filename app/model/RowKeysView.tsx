import './compare.css';
import type { ReactNode } from 'react';
import * as v from 'valibot';
import type { RowKeyComparison, RowKeyTrial } from '../../engine/index.ts';
import { nodeColour } from '../cluster/nodes.ts';
import { useNote, writeNote } from '../scripts/notes.ts';
import { count } from '../ui/format.ts';
import { Panel } from '../ui/Panel.tsx';
import { Pending } from '../ui/Pending.tsx';
import { Bars } from './Bars.tsx';
import { useAdvice } from './useAdvice.ts';
import { Figure, Verdict } from './verdicts.tsx';

const NOTE = 'row keys to compare';
const ChoiceSchema = v.object({ regions: v.number(), salts: v.number() });
const AMOUNTS = [2, 4, 8, 16];

const SPELLINGS: Readonly<Record<RowKeyTrial['name'], readonly [string, string]>> = {
  plain: ['Plain', 'the id as text'],
  padded: ['Padded', 'zeros in front'],
  reversed: ['Reversed', 'padded, last digit first'],
  salted: ['Salted', 'id modulo the salts, then padded'],
};

function wastes({ scan }: RowKeyTrial): boolean {
  return scan.rowsRead > scan.rowsWanted;
}

function linesOf({
  oldRows,
  newRows,
  wanted,
}: RowKeyComparison): [string, string, (trial: RowKeyTrial) => ReactNode][] {
  return [
    ['Ids 9, 10 and 11', 'in stored order', ({ examples }) => <pre>{examples.join('\n')}</pre>],
    [
      'New rows per region',
      `the next ${newRows} ids after ${oldRows.toLocaleString('en')}, by region server`,
      ({ regions }) => (
        <Bars
          label="New rows per region"
          most={newRows}
          bars={regions.map(({ start, server, newRows }) => ({
            name: server.name,
            detail: start ? `region from ${start}` : 'first region',
            colour: nodeColour(server),
            amount: newRows,
            text: count(newRows, 'row'),
          }))}
        />
      ),
    ],
    [
      `Ids ${wanted[0]} to ${wanted[1]}`,
      'read by scanning',
      (trial) => {
        const { scans, regions, rowsRead, rowsWanted } = trial.scan;
        const detail =
          count(rowsRead, 'row') +
          (wastes(trial) ? ` read for ${rowsWanted}` : scans > 1 ? ', merged by the client' : '');
        return (
          <Figure bad={wastes(trial)} main={`${count(scans, 'scan')}, ${count(regions, 'region')}`} detail={detail} />
        );
      },
    ],
    [
      'Verdict',
      '',
      (trial) => (
        <>
          <Verdict tone={trial.hot ? 'bad' : 'good'}>
            <b>{trial.hot ? 'Hot region' : 'Writes spread out'}</b>
          </Verdict>
          <Verdict tone={wastes(trial) ? 'bad' : 'good'}>
            <b>
              {wastes(trial)
                ? 'Order of ids is lost'
                : trial.scan.scans > 1
                  ? 'In order within a salt'
                  : 'Ids stay in order'}
            </b>
          </Verdict>
        </>
      ),
    ],
  ];
}

export function RowKeysView(): ReactNode {
  const choice = useNote(NOTE, ChoiceSchema) ?? { regions: 4, salts: 4 };
  const { data, error, stale } = useAdvice('compareRowKeys', choice);
  const sound = (trial: RowKeyTrial): true | undefined => (!trial.hot && !wastes(trial)) || undefined;
  return (
    <Panel
      picture
      subtitle="for a rising id"
      actions={(['regions', 'salts'] as const).map((what) => (
        <select
          key={what}
          aria-label={`Number of ${what}`}
          value={choice[what]}
          onChange={({ target }) => writeNote(NOTE, { ...choice, [what]: Number(target.value) })}
        >
          {AMOUNTS.map((amount) => (
            <option key={amount} value={amount}>
              {amount} {what}
            </option>
          ))}
        </select>
      ))}
    >
      {data ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
        <table className="model-compare model-row-keys" aria-busy={stale} tabIndex={0}>
          <thead>
            <tr>
              <th scope="row">Row key</th>
              {data.trials.map((trial) => (
                <td key={trial.name} data-sound={sound(trial)}>
                  <b>{SPELLINGS[trial.name][0]}</b>
                  <small>{SPELLINGS[trial.name][1]}</small>
                </td>
              ))}
            </tr>
          </thead>
          <tbody>
            {linesOf(data).map(([name, remark, cell]) => (
              <tr key={name}>
                <th scope="row">
                  {name}
                  <small>{remark}</small>
                </th>
                {data.trials.map((trial) => (
                  <td key={trial.name} data-sound={sound(trial)}>
                    {cell(trial)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <Pending error={error} />
      )}
    </Panel>
  );
}
