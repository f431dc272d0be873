'use strict';
// Event handlers that are written as attributes.
// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler

const { setEventHandler, setUncompiledHandler } = require('engine/event-handlers');
const { tagOf } = require('dom/interface');
const dom = require('native/dom');

// These work as attributes, though they are no properties.
const ATTRIBUTES_ONLY = ['onfocusin', 'onfocusout'];

function compile(element, target, name, code) {
  try {
    const parameters = target === globalThis && name === 'onerror' ? 'event, source, lineno, colno, error' : 'event';
    const inScopes = dom.compileHandler(element, name, parameters, code);
    if (target !== element) return Reflect.apply(inScopes, [{}, {}, {}], []);
    const form = ['input', 'button', 'select', 'textarea'].includes(tagOf(element)) ? element.form : null;
    return Reflect.apply(inScopes, [dom.document(), form ?? {}, element], []);
  } catch (error) {
    require('host/services').reportError(error);
    return null;
  }
}

function attributeChanged(element, name) {
  const prototype = Object.getPrototypeOf(element);
  if (!(name in prototype) && !ATTRIBUTES_ONLY.includes(name)) return;
  const type = name.slice(2);
  const target = /^(body|frameset)$/.test(tagOf(element)) && Object.hasOwn(prototype, name) ? globalThis : element;
  const code = dom.attribute(element, name);
  if (target === globalThis) require('window');
  if (code === null) setEventHandler(target, type, null);
  else setUncompiledHandler(target, type, () => compile(element, target, name, code), dom.originOf(element));
}

module.exports = { attributeChanged };
