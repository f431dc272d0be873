'use strict';
// Objects of which a page has one, such as `navigator`.

const { defineInspect, defineInterface } = require('engine/web-interface');
const { refuse } = require('engine/runtime');
const { checkCalls } = require('internal/bindings');
const { conform } = require('native/window');

// Returns an interface that cannot be constructed. Its prototype has `members`, and whatever else the real object
// called `recordedAs` has as stand-ins.
function singletonInterface(name, recordedAs, members) {
  const Class = class {
    constructor() {
      throw require('host/errors').illegalConstructor(name);
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  checkCalls(Class);
  conform(Class.prototype, recordedAs);
  Object.defineProperty(Class.prototype, 'constructor', { value: Class, writable: true, configurable: true });
  defineInterface(Class);
  defineInspect(Class, () => refuse(`printing the whole ${recordedAs} object`));
  return Class;
}

module.exports = { singletonInterface };
