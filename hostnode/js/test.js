'use strict';
// node:test.

const { refuse } = require('engine/runtime');
const { major } = require('internal/profile');
const native = require('native/tests');

// The runner of earlier releases starts, awaits and cancels tests otherwise.
function harness() {
  if (major < 24) refuse('node:test before Node 24');
  return require('internal/test/harness');
}

function declaring(kind) {
  const withMark = (mark) => (name, options, fn) => harness().declare(kind, [name, options, fn], mark);
  const declare = withMark({});
  for (const mark of ['expectFailure', 'skip', 'todo', 'only']) declare[mark] = withMark({ [mark]: true });
  return Object.defineProperty(declare, 'name', { value: 'test' });
}

const test = declaring('test');
const suite = declaring('suite');
for (const kind of ['after', 'afterEach', 'before', 'beforeEach']) {
  test[kind] = (fn, options) => harness().current().addHook(kind, fn, options, native.here());
}
Object.assign(test, { describe: suite, it: test, suite, test });

let tracker;
Object.defineProperty(test, 'mock', {
  enumerable: true,
  configurable: true,
  get: () => (tracker ??= new (require('internal/test/mocks').MockTracker)()),
});

module.exports = test;
