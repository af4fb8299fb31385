import { createContext, type ReactNode, use } from 'react';
import type { StampPicture } from '../../engine/index.ts';
import { useClock } from '../cluster/useCluster.ts';
import { duration, instant } from '../ui/format.ts';
import './lifetime.css';

const NowSeconds = createContext<number | undefined>(undefined);

/** Tells the countdowns inside it the database's time. Only they are drawn again as it passes. */
export function Ticking({ children }: { readonly children: ReactNode }): ReactNode {
  const clock = useClock();
  return <NowSeconds value={clock && Math.floor(clock.nowMillis / 1000)}>{children}</NowSeconds>;
}

export function useNowSeconds(): number {
  return use(NowSeconds) ?? Number.NaN;
}

export function hasExpired({ expiresAtSeconds }: Pick<StampPicture, 'expiresAtSeconds'>, nowSeconds: number): boolean {
  return expiresAtSeconds !== undefined && nowSeconds >= expiresAtSeconds;
}

/** The time left to live, if there is a TTL. */
export function Ttl({ stamp }: { readonly stamp: StampPicture }): ReactNode {
  const now = useNowSeconds();
  if (stamp.expiresAtSeconds === undefined || Number.isNaN(now)) return null;
  if (hasExpired(stamp, now)) return <small className="remark dead">expired</small>;
  return <small className="remark ttl">TTL {duration(stamp.expiresAtSeconds - now)}</small>;
}

interface TombstoneProps {
  readonly children: ReactNode;
  /** Adds how long it must still be kept. */
  readonly stamp?: StampPicture;
}

export function Tombstone({ stamp, children }: TombstoneProps): ReactNode {
  const left = (stamp?.purgeableAtSeconds ?? Number.NaN) - useNowSeconds();
  return (
    <span className="remark dead tombstone truncate">
      <span aria-hidden>× </span>
      {children}
      {!Number.isNaN(left) && ` · ${left > 0 ? `purgeable in ${duration(left)}` : 'past its grace period'}`}
    </span>
  );
}

/** A timestamp as a time in UTC, if it is plausibly one: a client may write with any number. */
export function Timestamp({ micros }: { readonly micros: string }): ReactNode {
  const now = useNowSeconds() || 0;
  const isTime = /^\d{15,16}$/.test(micros);
  return (
    <span className="mono" title={`Timestamp ${micros}`}>
      {isTime ? instant(Number(micros.slice(0, -3)), now * 1000) : micros}
      {isTime && <span className="muted">{micros.slice(-3)}</span>}
    </span>
  );
}
