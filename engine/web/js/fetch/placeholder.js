'use strict';
// The content of a response that has no stub. Whatever is read from it is another placeholder, so the snippet goes on.

const { oneOf, steers } = require('engine/made-up');
const { cloneableProxies } = require('engine/web-interface');

const kInspect = Symbol.for('nodejs.util.inspect.custom');
const isMethod = (key, Class) => typeof Class.prototype[key] === 'function' && !(key in Object.prototype);

function placeholder(path) {
  const text = oneOf('response', `<response${path}>`, `<other${path}>`);
  const own = Object.defineProperties(oneOf('response', {}, {}, {}, []), {
    [kInspect]: { value: () => text, configurable: true },
    [Symbol.toPrimitive]: { value: () => text, configurable: true },
    toString: { value: () => text, configurable: true },
    toJSON: { value: () => text, configurable: true },
  });

  function read(key) {
    if (key === Symbol.iterator || isMethod(key, Array)) {
      // How often a callback runs is not known, so one item stands for all.
      steers('response');
      return Array.prototype[key].bind([placeholder(`${path}[0]`)]);
    }
    if (typeof key === 'symbol' || key === 'then') return undefined;
    if (isMethod(key, String) || isMethod(key, Number)) return () => part(`.${key}()`);
    const value = part(/^\d+$/.test(key) ? `[${key}]` : `.${key}`);
    Object.defineProperty(own, key, { value, writable: true, configurable: true });
    return value;
  }

  // In other worlds a part is of another type, and false as well as true.
  const part = (step) => oneOf('response', placeholder(path + step), placeholder(path + step), '', 7);

  const proxy = new Proxy(own, {
    get: (_, key, receiver) => (key in own && !isMethod(key, Array) ? Reflect.get(own, key, receiver) : read(key)),
    has: (_, key) => oneOf('response', true, key in own),
    ownKeys() {
      steers('response');
      return Reflect.ownKeys(own);
    },
  });
  cloneableProxies.set(proxy, ['engine/fetch/placeholder', path]);
  return proxy;
}

module.exports = { parsed: () => placeholder(''), revive: ([path]) => placeholder(path) };
