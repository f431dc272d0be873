'use strict';
// Listening to an EventEmitter or an EventTarget alike.

const errors = () => require('internal/errors');

// Returns the function that stops listening.
function subscribe(source, name, listener, { once = false } = {}) {
  if (typeof source.on === 'function') {
    source[once ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source.addEventListener !== 'function') throw errors().invalidArgType('emitter', 'EventEmitter', source);
  // A promise for one event must settle even if an earlier listener stops the event.
  const { kUnstoppable } = require('engine/event-listeners');
  source.addEventListener(name, listener, { once, [kUnstoppable]: once });
  return () => source.removeEventListener(name, listener);
}

function abortErrorOf(signal) {
  const { AbortError } = errors();
  return new AbortError(undefined, { cause: signal.reason });
}

// Returns `options.signal`, or throws if it has already fired.
function liveSignalOf(options) {
  const validate = require('internal/validate');
  if (require('internal/quirks/libraries').eventOptionsMustBeObject) validate.validateObject(options, 'options');
  const signal = options?.signal;
  validate.validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}

module.exports = { abortErrorOf, liveSignalOf, subscribe };
