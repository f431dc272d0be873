'use strict';
// What the libraries in engine/js ask of Node.

const { emitWarning, labelled, nextTick, setTimeout } = require('internal/scheduling');

module.exports = {
  reportError(error) {
    const rethrow = () => {
      throw error;
    };
    labelled("rethrow an event listener's error", () => nextTick(rethrow));
  },
  setBackgroundTimeout(callback, delay, label) {
    labelled(label, () => setTimeout(callback, delay).unref());
  },
  warn: emitWarning,
};
