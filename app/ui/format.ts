/** `1 row`, `4,310 rows`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;
}

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB'];

/** `312 B`, `21.4 KiB`. */
export function bytes(amount: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, amount)) / 10));
  const scaled = amount / 1024 ** power;
  return `${scaled.toFixed(power > 0 && scaled < 100 ? 1 : 0)} ${BYTE_UNITS[power]}`;
}

/** A share as `50%` or `3.1%`. Only none shows as `0%`, and only all as `100%`. */
export function percent(share: number): string {
  if (share > 1e-12 && share < 0.001) return '<0.1%';
  if (share < 1 - 1e-9 && share > 0.999) return '>99.9%';
  return `${Number((share * 100).toFixed(share < 0.1 || share > 0.99 ? 1 : 0))}%`;
}

/** `45 s`, `52 min 3 s`, `9 d 23 h`: the two largest units, rounded down. */
export function duration(seconds: number): string {
  const parts = [
    [Math.floor(seconds / 86_400), 'd'],
    [Math.floor(seconds / 3600) % 24, 'h'],
    [Math.floor(seconds / 60) % 60, 'min'],
    [Math.floor(seconds) % 60, 's'],
  ] as const;
  const first = parts.findIndex(([amount]) => amount > 0);
  if (first < 0) return '0 s';
  return parts
    .slice(first, first + 2)
    .flatMap(([amount, unit]) => (amount > 0 ? `${amount} ${unit}` : []))
    .join(' ');
}

/** A moment in UTC, to the millisecond. The date is left out if it is that of `todayMillis`. */
export function instant(millis: number, todayMillis: number): string {
  const [date, time] = new Date(millis).toISOString().slice(0, -1).split('T');
  return new Date(todayMillis).toISOString().startsWith(date) ? time : `${date} ${time}`;
}

/** The longest name that a script or a workspace takes. */
export const MAX_NAME_CHARACTERS = 80;
