'use strict';
// The root of a file's tests: when they begin, what becomes of an error that nothing catches, and the report.

const { Promise } = require('engine/runtime');
const { queueMicrotask, clearTimeout, setTimeout } = require('internal/scheduling');
const { Hook, Test, failure, running } = require('internal/test/case');
const { later, whenAll } = require('internal/test/pace');
const { Suite } = require('internal/test/suite');
const { process } = require('native/process');
const native = require('native/tests');

// Node loads its reporter first, which takes so many microtasks.
const SET_UP = 4;
// Node waits for good for a test that never ends. Only a timeout, which keeps no loop alive, could still end it.
const PATIENCE = 3_600_000;

const root = new Test({ name: '<root>', origin: native.here() }, null);
const built = Promise.withResolvers();
const suitesBeingBuilt = [];
let setUp = later(SET_UP);
let isWaitingForSuites = false;
let hasStrayError = false;

root.hasStarted = true;
root.isBuilding = true;
native.spend('setUp');

const current = () => running.getStore() ?? root;

async function awaitSuites() {
  if (suitesBeingBuilt.length > 0) await whenAll(suitesBeingBuilt, 0);
  built.resolve();
}

async function startOnceBuilt(test) {
  if (root.isBuilding) {
    if (setUp) await setUp;
    setUp = null;
    if (test.built) suitesBeingBuilt.push(test.built);
    if (!isWaitingForSuites) queueMicrotask(awaitSuites);
    isWaitingForSuites = true;
    await built.promise;
    root.isBuilding = false;
  }
  await test.start();
}

function declare(kind, args, marks) {
  const parent = current();
  const test = parent.addChild(kind === 'suite' ? Suite : Test, args, marks);
  return parent instanceof Suite ? Promise.resolve() : startOnceBuilt(test);
}

function blame(error) {
  if (setUp) throw error;
  const test = running.getStore();
  if (test && !test.isFinished && !(test instanceof Hook)) {
    test.fail(error);
    test.abort();
    return;
  }
  hasStrayError = true;
  process.exitCode = 1;
  (test instanceof Hook ? test.owner : (test ?? root)).report('failed', error, 'after the test had ended, ');
}

function summarise() {
  const counts = { passed: 0, failed: 0, skipped: 0, todo: 0 };
  const lines = [];
  const visit = (test, indent) => {
    for (const child of test.children.filter((each) => !each.isLeftOut)) {
      const status = child.status();
      if (!(child instanceof Suite)) counts[status]++;
      const remark = { failed: `: ${child.describeError()}`, skipped: ' # SKIP', todo: ' # TODO' }[status] ?? '';
      lines.push(`${indent}${status === 'failed' ? '✖' : '✔'} ${child.name}${remark}`);
      visit(child, `${indent}  `);
    }
  };
  visit(root, '');
  if (root.hasFailed) lines.push(`✖ ${root.describeError()}`);
  if (hasStrayError) lines.push('✖ an error came after its test had ended');
  const totals = Object.entries(counts).filter(([status, count]) => count > 0 || status === 'passed');
  return [...lines, `ℹ ${totals.map(([status, count]) => `${count} ${status}`).join(', ')}`, ''].join('\n');
}

async function end() {
  if (root.children.length === 0 && root.hooks.before.length + root.hooks.after.length > 0) await root.run();
  if (root.childrenEnded) {
    const isStuck = root.children.some((test) => !test.isFinished);
    const patience = isStuck && setTimeout(root.childrenEnded.resolve, PATIENCE);
    await root.childrenEnded.promise;
    clearTimeout(patience);
  }
  root.finish(failure('it never ends: its promise is pending, and nothing is left that could settle it'));
  for (const [event, listener] of Object.entries(listeners)) process.removeListener(event, listener);
  if (root.hasFailed) root.report('failed');
  if (root.hasFailed || root.children.some((test) => test.status() === 'failed')) process.exitCode = 1;
  native.noteReport();
  process.stdout.write(summarise());
}

const listeners = { uncaughtException: blame, unhandledRejection: blame, beforeExit: end };
for (const [event, listener] of Object.entries(listeners)) process.on(event, listener);

module.exports = { current, declare };
