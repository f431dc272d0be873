'use strict';

const { refuse } = require('engine/runtime');
const { readOptions } = require('engine/locale');

const NativeDate = Date;
const { getTime } = Date.prototype;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const NUMERIC = ['numeric', '2-digit'];
const NAMED = ['long', 'short'];
const UNDERSTOOD = {
  weekday: NAMED,
  year: NUMERIC,
  month: [...NUMERIC, ...NAMED],
  day: NUMERIC,
  hour: NUMERIC,
  minute: NUMERIC,
  second: NUMERIC,
  fractionalSecondDigits: [1, 2, 3],
  hour12: [true, false],
  timeZone: ['UTC'],
};
const WHOLE_DATE = { year: 'numeric', month: 'numeric', day: 'numeric' };
const WHOLE_TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' };

const pad = (number, width = 2) => String(number).padStart(width, '0');
const numeral = (number, style) => (style === '2-digit' ? pad(number % 100) : String(number));
const word = (name, style) => (style === 'short' ? name.slice(0, 3) : name);
const join = (parts, separator) => parts.filter(Boolean).join(separator);

function datePart(date, options, unmodelled) {
  const year = options.year && numeral(date.getUTCFullYear(), options.year);
  const day = options.day && numeral(date.getUTCDate(), options.day);
  const weekday = options.weekday && word(WEEKDAYS[date.getUTCDay()], options.weekday);
  if ((weekday && !(day && options.month) && (year || day || options.month)) || (year && day && !options.month)) {
    unmodelled();
  }
  if (!NAMED.includes(options.month)) {
    const month = options.month && numeral(date.getUTCMonth() + 1, options.month);
    return join([weekday, join([month, day, year], '/')], ', ');
  }
  const month = word(MONTHS[date.getUTCMonth()], options.month);
  return day ? join([weekday, `${month} ${day}`, year], ', ') : join([month, year], ' ');
}

function timePart(date, { hour, minute, second, fractionalSecondDigits: digits, hour12 = true }, unmodelled) {
  if (!hour && !minute && !second && !digits) return '';
  if ((!minute && (second || !hour)) || (!hour && !second) || (digits && !second)) unmodelled();
  const hours = date.getUTCHours();
  // Runtimes disagree on whether the first hour is 00 or 24.
  if (hour && !hour12 && hours === 0) unmodelled();
  const shownHour = hour && (hour12 ? numeral(hours % 12 || 12, hour) : pad(hours));
  const clock = join([shownHour, minute && pad(date.getUTCMinutes()), second && pad(date.getUTCSeconds())], ':');
  const fraction = digits && pad(date.getUTCMilliseconds(), 3).slice(0, digits);
  return join([join([clock, fraction], '.'), hour && hour12 && (hours < 12 ? 'AM' : 'PM')], ' ');
}

function format(method, receiver, locales, given, defaults) {
  const date = new NativeDate(getTime.call(receiver));
  if (Number.isNaN(date.getTime())) return 'Invalid Date';
  const options = readOptions(method, locales, given, UNDERSTOOD);
  const hasDate = options.weekday || options.year || options.month || options.day;
  const hasTime = options.hour || options.minute || options.second || options.fractionalSecondDigits;
  Object.assign(options, ...defaults(hasDate, hasTime));
  const unmodelled = () => refuse(`${method} with these options`);
  const parts = [datePart(date, options, unmodelled), timePart(date, options, unmodelled)];
  // What joins a spelled-out date to a time has changed between versions.
  if (parts[1] && (options.month === 'long' || (options.weekday && !options.day))) unmodelled();
  return join(parts, ', ');
}

module.exports = {
  toLocaleString(locales = undefined, options = undefined) {
    return format('toLocaleString', this, locales, options, (date, time) =>
      date || time ? [] : [WHOLE_DATE, WHOLE_TIME],
    );
  },
  toLocaleDateString(locales = undefined, options = undefined) {
    return format('toLocaleDateString', this, locales, options, (date) => (date ? [] : [WHOLE_DATE]));
  },
  toLocaleTimeString(locales = undefined, options = undefined) {
    return format('toLocaleTimeString', this, locales, options, (date, time) => (time ? [] : [WHOLE_TIME]));
  },
};
