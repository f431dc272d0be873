'use strict';
// What the shared libraries ask of Node.

const { emitWarning, labelled, nextTick, setTimeout } = require('internal/scheduling');

function reportError(error) {
  const rethrow = () => {
    throw error;
  };
  labelled("rethrow an event listener's error", () => nextTick(rethrow));
}

module.exports = {
  reportError,
  setBackgroundTimeout(callback, delay, label) {
    labelled(label, () => setTimeout(callback, delay).unref());
  },
  warn: emitWarning,
  runListener(entry, body) {
    try {
      body();
    } catch (error) {
      reportError(error);
    }
  },
};
