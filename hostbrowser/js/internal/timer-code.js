'use strict';
// A timer's handler that is a string.

const evaluateGlobally = eval;

module.exports = { run: (code) => void evaluateGlobally(code) };
