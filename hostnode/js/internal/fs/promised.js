'use strict';
// The promise form of an operation. Node's passes through several promises of its own, which cost microtasks.

const { Promise } = require('engine/runtime');
const { queueMicrotask } = require('native/fs');
const { Call } = require('internal/fs/call');
const { microtasks } = require('internal/quirks/io');

// The columns of quirks.microtasks.
const [WITHOUT_REQUEST, FULFILLED, REJECTED] = [0, 1, 2];

function afterMicrotasks(name, count, settle) {
  if (count === 0) settle();
  else queueMicrotask(`${name} passes its outcome on`, () => afterMicrotasks(name, count - 1, settle));
}

// `isAdopted` says that Node returns the promise from one more async function. `onOutcome` is called when the
// work is done, before the microtasks.
function runPromised(name, operation, args, { isAdopted, onOutcome } = {}) {
  return new Promise((resolve, reject) => {
    const call = new Call(name, 'promise');
    function settle(column) {
      onOutcome?.();
      const inner = microtasks[call.route][column];
      const count = isAdopted ? Math.max(inner, 2) + 1 : inner;
      // The last microtask is the snippet's own reaction.
      afterMicrotasks(name, count - 1, () => (call.failed ? reject : resolve)(call.outcome));
    }

    try {
      call.start(operation, args);
    } catch (error) {
      call.fail(error);
    }
    if (call.needsPool) {
      call.submit(() => settle(call.failed ? REJECTED : FULFILLED));
    } else {
      call.finish();
      settle(WITHOUT_REQUEST);
    }
  });
}

module.exports = { runPromised };
