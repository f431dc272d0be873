'use strict';
// instanceof, for an interface that is not modelled.

const { listenersOf } = require('engine/event-listeners');
const { refuse } = require('engine/runtime');

const LANGUAGE = /^(\w*(Array|ArrayBuffer|Function|Generator|Map|Set)|DataView|Module|Promise|Symbol|WeakRef)$/;

function interfacesOf(value) {
  const names = [];
  for (let each = Object.getPrototypeOf(value); each !== null; each = Object.getPrototypeOf(each))
    names.push(Object.getOwnPropertyDescriptor(each, Symbol.toStringTag)?.value);
  return names.filter((name) => typeof name === 'string' && !LANGUAGE.test(name));
}

// Events and their targets have all their real interfaces, but for the elements of SVG. Other objects may lack one.
function isInstance(value, name) {
  const names = Object(value) === value ? interfacesOf(value) : [];
  if (names.includes(name)) return true;
  const isWhole = value === globalThis || names.includes('Event') || listenersOf(value) !== undefined;
  const mayBe = names.includes('SVGElement') ? name.startsWith('SVG') : names.length > 0 && !isWhole;
  return mayBe && refuse(`instanceof ${name}`);
}

module.exports = { isInstance };
