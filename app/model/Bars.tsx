import './bars.css';
import type { ReactNode } from 'react';

export interface Bar {
  readonly name: string;
  /** Tells apart bars of one name. */
  readonly detail?: string;
  readonly amount: number;
  /** The amount, with its unit. */
  readonly text: string;
  readonly colour: string;
}

interface BarsProps {
  readonly label: string;
  readonly bars: readonly Bar[];
  /** The amount at the top, so that charts side by side share a scale. */
  readonly most?: number;
  readonly showAmounts?: boolean;
}

const MOST_NAMED_BARS = 12;

export function Bars({
  label,
  bars,
  most = Math.max(...bars.map(({ amount }) => amount)),
  showAmounts,
}: BarsProps): ReactNode {
  const named = bars.length <= MOST_NAMED_BARS;
  return (
    <div
      className={named ? 'model-bars' : 'model-bars dense'}
      role="img"
      aria-label={`${label}: ${bars.map(({ name, text }) => `${name} ${text}`).join(', ')}`}
    >
      {bars.map(({ name, detail, amount, text, colour }) => (
        <div key={`${name} ${detail}`} title={`${name}${detail ? `, ${detail}` : ''}: ${text}`}>
          <div>
            <i style={{ height: `${most > 0 ? (100 * amount) / most : 0}%`, background: colour }} />
          </div>
          {named && <span className="truncate">{name}</span>}
          {named && showAmounts && <small>{text}</small>}
        </div>
      ))}
    </div>
  );
}
