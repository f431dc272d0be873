'use strict';
// The asynchronous context, which the engine carries from where a callback is registered to where it runs.

const { getContext, newResource, setContext, topLevelContext } = require('engine/runtime');

function runIn(context, fn, thisArg = undefined, args = []) {
  const outer = getContext();
  setContext(context);
  try {
    return Reflect.apply(fn, thisArg, args);
  } finally {
    setContext(outer);
  }
}

// For what Node makes before it calls back, such as an accepted socket, which therefore inherits from no callback.
const runAtTopLevel = (fn) => runIn(topLevelContext(), fn);

module.exports = { newResource, runAtTopLevel, runIn };
