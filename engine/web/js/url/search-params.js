'use strict';
// URLSearchParams. https://url.spec.whatwg.org/#interface-urlsearchparams

const { defineInspect, defineInterface, internalSlots, kUncloneable } = require('engine/web-interface');
const { percentDecode, percentEncode } = require('engine/url/percent');
const web = require('host/web');

const ESCAPED_IN_FORMS = '"#<>?`{}/:;=@[\\]^|$%&+,!\'()~';

// The state is { pairs, onChange }; a URL sets `onChange` to keep its query in step.
const params = internalSlots('URLSearchParams');
const IteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

const wellFormed = (value) => `${value}`.replace(/[\ud800-\udfff]/gu, '\ufffd');

function parsePairs(query) {
  return query
    .split('&')
    .filter(Boolean)
    .map((field) => {
      const [name, ...value] = field.replaceAll('+', ' ').split('=');
      return [percentDecode(name), percentDecode(value.join('='))];
    });
}

function pairsFrom(init) {
  if (init === undefined || init === null) return [];
  if (Object(init) !== init) return parsePairs(wellFormed(init).replace(/^\?/, ''));
  return Array.from(init[Symbol.iterator] === undefined ? Object.entries(init) : init, (entry) => {
    const pair = typeof entry === 'object' && entry?.[Symbol.iterator] ? Array.from(entry, wellFormed) : [];
    if (pair.length === 2) return pair;
    throw require('host/web-errors').invalidPair(pair.length);
  });
}

function strings(args, ...names) {
  if (args.length < names.length) throw require('host/errors').missingArgs(...names);
  return names.map((_, i) => wellFormed(args[i]));
}

function matcher(args) {
  const [name] = strings(args, 'name');
  const value = args[1] === undefined || web.searchParamsIgnoreValues ? undefined : wellFormed(args[1]);
  return (pair) => pair[0] === name && (value === undefined || pair[1] === value);
}

function update(instance, change) {
  const state = params.of(instance);
  state.pairs = change(state.pairs);
  state.onChange?.();
}

function showItems(items, options, show) {
  const { inspect } = require('engine/inspect');
  const inner = { ...options, depth: options.depth === null ? null : options.depth - 1 };
  return items.map((item) => show(item, (value) => inspect(value, inner)));
}

function iterate(instance, pick) {
  const state = params.of(instance);
  let index = 0;
  const prototype = {
    __proto__: IteratorPrototype,
    [Symbol.toStringTag]: 'URLSearchParams Iterator',
    next: () =>
      index < state.pairs.length
        ? { value: pick(state.pairs[index++]), done: false }
        : { value: undefined, done: true },
    [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
      const items = showItems(state.pairs.slice(index), options, (pair, show) => show(pick(pair)));
      const body = items.some((item) => item.includes('\n')) ? `\n  ${items.join(',\n  ')}` : ` ${items.join(', ')}`;
      return `URLSearchParams Iterator {${body} }`;
    },
  };
  return Object.create(prototype);
}

class URLSearchParams {
  constructor(init = undefined) {
    params.attach(this, { pairs: pairsFrom(init), onChange: undefined });
  }

  get size() {
    return params.of(this).pairs.length;
  }

  append(...args) {
    update(this, (pairs) => [...pairs, strings(args, 'name', 'value')]);
  }

  delete(...args) {
    const matches = matcher(args);
    update(this, (pairs) => pairs.filter((pair) => !matches(pair)));
  }

  get(...args) {
    return params.of(this).pairs.find(matcher(args.slice(0, 1)))?.[1] ?? null;
  }

  getAll(...args) {
    return params
      .of(this)
      .pairs.filter(matcher(args.slice(0, 1)))
      .map(([, value]) => value);
  }

  has(...args) {
    return params.of(this).pairs.some(matcher(args));
  }

  set(...args) {
    const [name, value] = strings(args, 'name', 'value');
    update(this, (pairs) => {
      const first = pairs.findIndex((pair) => pair[0] === name);
      const others = pairs.filter((pair) => pair[0] !== name);
      others.splice(first < 0 ? others.length : first, 0, [name, value]);
      return others;
    });
  }

  sort() {
    update(this, (pairs) => pairs.sort(([a], [b]) => Number(a > b) - Number(a < b)));
  }

  entries() {
    return iterate(this, (pair) => [...pair]);
  }

  forEach(callback, thisArg = undefined) {
    if (typeof callback !== 'function') throw require('host/errors').invalidArgType('callback', 'Function', callback);
    for (const [name, value] of iterate(this, (pair) => pair)) callback.call(thisArg, value, name, this);
  }

  keys() {
    return iterate(this, ([name]) => name);
  }

  values() {
    return iterate(this, ([, value]) => value);
  }

  toString() {
    const escape = (text) => percentEncode(text, ESCAPED_IN_FORMS).replaceAll(' ', '+');
    return params
      .of(this)
      .pairs.map((pair) => pair.map(escape).join('='))
      .join('&');
  }
}

defineInterface(URLSearchParams);
Object.defineProperties(URLSearchParams.prototype, {
  [Symbol.iterator]: { value: URLSearchParams.prototype.entries, writable: true, configurable: true },
  [kUncloneable]: { value: true },
});
defineInspect(URLSearchParams, function (depth, options) {
  if (depth < 0) return '[Object]';
  const items = showItems(params.of(this).pairs, options, (pair, show) => pair.map(show).join(' => '));
  const line = items.join(', ');
  if (line.length > options.breakLength) return `${this.constructor.name} {\n  ${items.join(',\n  ')} }`;
  return `${this.constructor.name} {${line && ` ${line} `}}`;
});

module.exports = { URLSearchParams, params, parsePairs };
