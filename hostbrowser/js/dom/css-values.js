'use strict';
// The values of a style that are known to be valid, or invalid, and how browsers write them.

const dom = require('native/dom');

const NUMBER = String.raw`[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?`;
const DIMENSION = new RegExp(`^(${NUMBER})(px|%|r?em|v[hw]|pt|ch)?$`);
const TRANSFORM = new RegExp(
  String.raw`^(translate[XY]?(?=.*(px|%)\))|rotate(?=.*deg\))|scale[XY]?(?=.*\d\)))\((${NUMBER})(px|%|deg)?\)$`,
);
// What a script's mistakes make of a number.
const MISTAKE = /^(NaN|undefined|null|-?Infinity)?(px|%)$|^(NaN|undefined|null)$/;

const setOf = (text) => new Set(text.split(' '));
const EVERYWHERE = setOf('inherit initial unset revert');
const COLOURS = setOf(
  'transparent black white gray grey silver red green blue yellow orange purple pink brown cyan magenta lime navy teal ' +
    'gold crimson tomato coral salmon violet indigo maroon olive aqua skyblue lightblue lightgreen lightgray darkgray',
);
const KEYWORDS = {
  display: setOf(
    'none block inline inline-block flex inline-flex grid inline-grid contents list-item table table-row table-cell',
  ),
  visibility: setOf('visible hidden collapse'),
  position: setOf('static relative absolute fixed sticky'),
  float: setOf('none left right'),
  cursor: setOf('auto default pointer wait progress text move grab not-allowed'),
  overflow: setOf('visible hidden scroll auto'),
  'font-weight': setOf('normal bold 100 200 300 400 500 600 700 800 900'),
  'font-style': setOf('normal italic'),
  'text-align': setOf('left right center justify start end'),
  'text-decoration': setOf('none underline line-through'),
  'pointer-events': setOf('auto none'),
  'box-sizing': setOf('content-box border-box'),
};

// The properties that take lengths: how many, and whether one may be negative, `auto` or a percentage.
const LENGTHS = [
  [/^margin$/, { most: 4, isSigned: true, hasAuto: true }],
  [/^(margin-)?(top|right|bottom|left)$/, { most: 1, isSigned: true, hasAuto: true }],
  [/^(min-)?(width|height)$/, { most: 1, hasAuto: true }],
  [/^(padding|border-radius)$/, { most: 4 }],
  [/^(max-(width|height)|padding-(top|right|bottom|left)|font-size|gap)$/, { most: 1 }],
];

// Beyond these, browsers turn to exponents or clamp.
const isModerate = (number) => number === 0 || (Math.abs(number) >= 0.001 && Math.abs(number) < 999_999);
const short = (text) => (isModerate(Number(text)) ? `${Number(Number(text).toPrecision(6))}` : undefined);

// Only a page without a doctype may leave out the unit.
function length(word, { isSigned, hasAuto }) {
  const [, number, unit] = DIMENSION.exec(word) ?? [];
  if (number === undefined) return hasAuto && word === 'auto' ? word : undefined;
  if (number < 0 && !isSigned) return null;
  if (unit === undefined && Number(number) !== 0 && dom.document().doctype !== null) return null;
  return short(number) && `${short(number)}${unit ?? 'px'}`;
}

function lengths(text, rules) {
  const sides = text.split(' ').map((word) => length(word, rules));
  if (sides.includes(undefined) || sides.length > rules.most) return undefined;
  if (sides.includes(null)) return null;
  if (sides.length === 4 && sides[3] === sides[1]) sides.pop();
  if (sides.length === 3 && sides[2] === sides[0]) sides.pop();
  if (sides.length === 2 && sides[1] === sides[0]) sides.pop();
  return sides.join(' ');
}

function colour(text) {
  if (COLOURS.has(text)) return text;
  const hex = /^#([\da-f]{6}|[\da-f]{3})$/.exec(text)?.[1];
  const pairs = hex?.length === 3 ? [...hex].map((digit) => digit + digit) : hex?.match(/../g);
  const channels = pairs?.map((pair) => parseInt(pair, 16)) ?? /^rgb\((\d+), (\d+), (\d+)\)$/.exec(text)?.slice(1);
  return channels && `rgb(${channels.map((each) => Math.min(each, 255)).join(', ')})`;
}

function border(text) {
  const [, width, line, rest] = /^(\d+px) (solid|dashed|dotted) (.+)$/.exec(text) ?? [];
  return width && colour(rest) && `${parseInt(width, 10)}px ${line} ${colour(rest)}`;
}

function transform(text) {
  const [, name, , number, unit = ''] = TRANSFORM.exec(text) ?? [];
  return name && short(number) && `${name}(${short(number)}${unit})`;
}

// Returns null for a value that browsers ignore, and undefined if that is not known, or how they write it.
function canonical(name, value) {
  if (name.startsWith('--')) return /^[\w#%.,+ -]*$/.test(value) ? value.trim() : undefined;
  const spaced = value.trim().replace(/\s+/g, ' ').replace(/ ?, ?/g, ', ');
  const text = spaced.toLowerCase();
  const rules = LENGTHS.find(([names]) => names.test(name))?.[1];
  if (/^[^"'(\\]*[;!]/.test(text)) return null;
  if (EVERYWHERE.has(text) || KEYWORDS[name]?.has(text)) return text;
  if (rules) return MISTAKE.test(spaced) ? null : lengths(text, rules);
  if (/^((background|border)-)?color$|^background$/.test(name)) return MISTAKE.test(spaced) ? null : colour(text);
  if (/^border(-(top|right|bottom|left))?$/.test(name)) return border(text);
  if (name === 'transform') return text === 'none' ? text : transform(spaced);
  if (name === 'opacity' && MISTAKE.test(spaced)) return null;
  const isNumber = (name === 'opacity' && /^(\d*\.)?\d+$/.test(text)) || (name === 'z-index' && /^-?\d+$/.test(text));
  return isNumber ? short(text) : undefined;
}

module.exports = { canonical };
