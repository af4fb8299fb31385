import type { ReactNode } from 'react';
import type { ActivityReport } from '../../engine/index.ts';
import { count } from '../ui/format.ts';

const BAR_WIDTH = 0.72;
/** One failure among thousands must still show. */
const MIN_HEIGHT = 0.06;

/** The totals, and a bar for each second of the last minute. */
export function Pulse({ report: { total, seconds } }: { readonly report: ActivityReport }): ReactNode {
  const peak = Math.max(...seconds.map(({ runs }) => runs));
  const bars = (field: 'runs' | 'failures'): string =>
    seconds
      .map((second, at) =>
        second[field] > 0 ? `M${at} 1v${-Math.max(MIN_HEIGHT, second[field] / peak)}h${BAR_WIDTH}V1z` : '',
      )
      .join('');
  const figures = { 'a second': seconds.at(-2)?.runs ?? 0, 'in all': total.runs, failed: total.failures };
  const label = `The last minute, at up to ${count(peak, 'statement')} a second`;
  return (
    <div className="activity-pulse">
      {Object.entries(figures).map(([name, amount]) => (
        <p key={name} className={name === 'failed' && amount > 0 ? 'failing' : undefined}>
          <b>{amount.toLocaleString('en')}</b> {name}
        </p>
      ))}
      <svg viewBox={`0 0 ${seconds.length} 1`} preserveAspectRatio="none" role="img">
        <title>{label}</title>
        <path d={bars('runs')} />
        <path d={bars('failures')} className="failing" />
      </svg>
    </div>
  );
}
