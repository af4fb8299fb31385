/** C's `%.*g`: so many significant digits, without trailing zeros, and with an exponent only if it is far from 1. */
function formatGeneral(size: number, digitCount: number): string {
  const [mantissa, power] = roundHalfEven(size, Math.max(digitCount, 1) - 1).split('e');
  const exponent = Number(power);
  const digits = mantissa.replace('.', '').replace(/(?<=.)0+$/, '');
  const withPoint = (at: number): string =>
    digits.length > at ? `${digits.slice(0, at)}.${digits.slice(at)}` : digits.padEnd(at, '0');
  if (exponent < -4 || exponent >= Math.max(digitCount, 1)) {
    return `${withPoint(1)}e${power[0]}${power.slice(1).padStart(2, '0')}`;
  }
  return exponent < 0 ? `0.${'0'.repeat(-exponent - 1)}${digits}` : withPoint(exponent + 1);
}

/** `toExponential`, except that an exact tie goes to the even digit, as in C, rather than up. */
function roundHalfEven(size: number, decimals: number): string {
  const tie = /^(.*[02468])\.?5(e.*)$/.exec(size.toExponential(decimals + 1));
  const isExact = tie !== null && /^\.?50*e/.test(size.toExponential(100).slice(tie[1].length));
  return isExact ? tie[1] + tie[2] : size.toExponential(decimals);
}

/** cqlsh keeps `precision` decimals of a number of everyday size, and `precision` significant digits of any other. */
export function roundFloat(value: number, precision: number): string {
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  const exponent = size > Number.EPSILON ? Math.trunc(Math.log10(size)) : -Infinity;
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  // Most numbers are of everyday size and nowhere near a tie, which takes one binary place more than the decimals kept.
  const isTie = (size * 2 ** precision) % 1 === 0.5;
  if (exponent >= 0 && exponent < Math.min(precision, 15) && size >= 10 ** exponent && !isTie) {
    return sign + size.toFixed(precision).replace(/\.?0+$/, '');
  }
  const digitCount = exponent >= -4 && exponent < precision ? precision + exponent + 1 : precision;
  return sign + formatGeneral(size, digitCount);
}
