'use strict';
// Headers. https://fetch.spec.whatwg.org/#headers-class

const { definePairIteration, definePrinting } = require('engine/fetch/shapes');
const { oneOf } = require('engine/made-up');
const { refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const web = require('host/web');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

// The state is { fields, isImmutable, isPartial }. Fields maps a lower-case name to { name, values }.
// A partial list is that of a server which is only imagined, and a real one would send more.
const lists = internalSlots('Headers');

const errors = () => require('host/web-errors');

function keyOf(name, call) {
  if (!TOKEN.test(`${name}`)) throw errors().invalidHeaderName(call, `${name}`);
  return `${name}`.toLowerCase();
}

// A real server sends more headers than those of a partial list.
function fieldOf(headers, name, call) {
  const { fields, isPartial } = lists.of(headers);
  const key = keyOf(name, call);
  if (isPartial && !fields.has(key)) return oneOf('headers', undefined, { name: key, values: ['1'] });
  return fields.get(key);
}

function allFieldsOf(headers) {
  const { fields, isPartial } = lists.of(headers);
  return isPartial ? oneOf('headers', fields, new Map([...fields, ['age', { name: 'age', values: ['1'] }]])) : fields;
}

function fieldsToChange(headers, call) {
  const { fields, isImmutable } = lists.of(headers);
  if (isImmutable) throw errors().immutableHeaders(call);
  return fields;
}

function add(headers, name, value, call, keepsOthers) {
  const key = keyOf(name, call);
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\n\r\u0100-\uffff]/.test(text)) refuse('a header value with a line break or a character beyond Latin-1');
  const fields = fieldsToChange(headers, call);
  if (keepsOthers && fields.has(key)) fields.get(key).values.push(text);
  else fields.set(key, { name: `${name}`, values: [text] });
}

function fill(headers, init, call) {
  if (init === undefined) return headers;
  if (Object(init) !== init) refuse('headers that are not an object');
  const own = lists.find(init)?.fields.values();
  lists.of(headers).isPartial = lists.find(init)?.isPartial;
  const pairs = own && [...own].flatMap(({ name, values }) => values.map((value) => [name, value]));
  for (const pair of pairs ?? (init[Symbol.iterator] ? init : Object.entries(init))) {
    if (!Array.isArray(pair) || pair.length !== 2) refuse('a header that is not a pair');
    add(headers, pair[0], pair[1], call, true);
  }
  return headers;
}

class Headers {
  constructor(init = undefined) {
    lists.attach(this, { fields: new Map(), isImmutable: false });
    fill(this, init, ['Headers']);
  }

  append(name, value) {
    add(this, name, value, ['Headers', 'append'], true);
  }

  delete(name) {
    const call = ['Headers', 'delete'];
    fieldsToChange(this, call).delete(keyOf(name, call));
  }

  get(name) {
    const field = fieldOf(this, name, ['Headers', 'get']);
    return field?.values.join(', ') ?? null;
  }

  has(name) {
    return fieldOf(this, name, ['Headers', 'has']) !== undefined;
  }

  set(name, value) {
    add(this, name, value, ['Headers', 'set'], false);
  }

  getSetCookie() {
    return [...(lists.of(this).fields.get('set-cookie')?.values ?? [])];
  }
}

// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
function sortAndCombine(headers) {
  const fields = allFieldsOf(headers);
  return [...fields.keys()].sort().flatMap((key) => {
    const { values } = fields.get(key);
    return key === 'set-cookie' ? values.map((value) => [key, value]) : [[key, values.join(', ')]];
  });
}

definePairIteration(Headers, sortAndCombine);
defineInterface(Headers);
web.checkCalls?.(Headers);
definePrinting(Headers, (headers) =>
  Object.fromEntries([...lists.of(headers).fields.values()].map(({ name, values }) => [name, values.join(', ')])),
);

const newHeaders = (init, call) => fill(new Headers(), init, call);

function freezeHeaders(headers, isPartial = false) {
  Object.assign(lists.of(headers), { isImmutable: true, isPartial });
  return headers;
}

const copyHeaders = (headers) => (lists.of(headers).isImmutable ? headers : newHeaders(headers));

module.exports = { Headers, TOKEN, copyHeaders, freezeHeaders, newHeaders };
