const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

/** Three digits are as many as a projection deserves. */
export function roughly(amount: number): string {
  return amount.toLocaleString('en', {
    maximumSignificantDigits: 3,
    notation: amount < 1e6 ? 'standard' : 'compact',
    compactDisplay: 'long',
  });
}

/** In powers of a thousand, as the guideline of 100 MB is. */
export function projectedBytes(amount: number): string {
  const rounded = Number(amount.toPrecision(3));
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${roughly(rounded / 1000 ** power)} ${BYTE_UNITS[power]}`;
}

export function retention(days: number): string {
  const [amount, unit] = days % 365 === 0 ? [days / 365, 'year'] : [days, 'day'];
  return `${roughly(amount)} ${unit}${amount === 1 ? '' : 's'}`;
}
