import { Clock, Pause } from 'lucide-react';
import type { ReactNode } from 'react';
import { instant } from '../ui/format.ts';
import { Menu } from '../ui/Menu.tsx';
import { commandItem } from './nodes.ts';
import { useClock } from './useCluster.ts';
import './cluster.css';

const SKIPS = [
  ['10 seconds', '10s'],
  ['1 minute', '1m'],
  ['1 hour', '1h'],
  ['4 hours, past the hint window', '4h'],
  ['1 day', '1d'],
  ['11 days, past the default grace period', '11d'],
];

/** The database's time in UTC, with its date once that is no longer today's. */
export function ClockMenu(): ReactNode {
  const clock = useClock();
  if (!clock) return null;
  const time = instant(clock.nowMillis, Date.now()).slice(0, -'.000'.length);
  return (
    <Menu
      className="clock"
      icon={clock.paused ? Pause : Clock}
      title="The database's clock, in UTC"
      items={[
        clock.paused
          ? commandItem('Resume the clock', ':clock resume')
          : commandItem('Pause the clock', ':clock pause'),
        'separator',
        ...SKIPS.map(([label, amount]) => commandItem(`Skip ${label}`, `:skip ${amount}`)),
      ]}
    >
      <span className="visually-hidden">{clock.paused ? 'Clock, paused at ' : 'Clock '}</span>
      {time}
    </Menu>
  );
}
