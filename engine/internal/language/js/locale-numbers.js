'use strict';

const { refuse } = require('engine/runtime');
const { readOptions } = require('engine/locale');

const CURRENCIES = { USD: '$', EUR: '€', GBP: '£', CNY: 'CN¥', INR: '₹' };
const between = (low, high) => (value) => Number.isInteger(value) && value >= low && value <= high;
const UNDERSTOOD = {
  style: ['decimal', 'percent', 'currency'],
  currency: Object.keys(CURRENCIES),
  useGrouping: [true, false],
  minimumIntegerDigits: between(1, 21),
  minimumFractionDigits: between(0, 20),
  maximumFractionDigits: between(0, 20),
};
const FRACTION_DIGITS = { decimal: [0, 3], percent: [0, 0], currency: [2, 2] };

/** Rounds magnitude * 10 ** shift to an integer. It is the shortest decimal form that is rounded, half up. */
function scaled(magnitude, shift) {
  if (typeof magnitude === 'bigint') return magnitude * 10n ** BigInt(shift);
  const [mantissa, exponent] = magnitude.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const zeros = Number(exponent) + shift - (digits.length - 1);
  const unit = 10n ** BigInt(Math.abs(zeros));
  return zeros >= 0 ? BigInt(digits) * unit : (BigInt(digits) + unit / 2n) / unit;
}

function numeral(magnitude, style, options) {
  const [usualFewest, usualMost] = FRACTION_DIGITS[style];
  const most = options.maximumFractionDigits ?? Math.max(usualMost, options.minimumFractionDigits ?? 0);
  const fewest = options.minimumFractionDigits ?? Math.min(usualFewest, most);
  if (fewest > most) throw new RangeError('maximumFractionDigits value is out of range.');
  if (Number.isNaN(magnitude)) return 'NaN';
  if (magnitude === Infinity) return '∞';
  const digits = String(scaled(magnitude, most + (style === 'percent' ? 2 : 0)));
  const padded = digits.padStart(most + (options.minimumIntegerDigits ?? 1), '0');
  const whole = padded.slice(0, padded.length - most);
  const fraction = padded.slice(whole.length).replace(/0+$/, '').padEnd(fewest, '0');
  const grouped = options.useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ',');
  return fraction ? `${grouped}.${fraction}` : grouped;
}

module.exports = {
  toLocaleString(locales = undefined, given = undefined) {
    const number = this.valueOf();
    const { style = 'decimal', ...options } = readOptions('toLocaleString', locales, given, UNDERSTOOD);
    if (style === 'currency' && !options.currency) refuse('toLocaleString with no currency');
    const sign = number < 0 || Object.is(number, -0) ? '-' : '';
    const symbol = style === 'currency' ? CURRENCIES[options.currency] : '';
    return sign + symbol + numeral(sign ? -number : number, style, options) + (style === 'percent' ? '%' : '');
  },
};
