'use strict';
// Which tests run: those that `only` marks, and of those the one that evloop is asked for.
//
// A unit is what can run alone: a test that is part of no other, or a suite whose tests run side by side.

const native = require('native/tests');

let hasReachedChosen = false;

function noteOnly(test) {
  test.parent.runsOnlyMarked = true;
  if (test.parent !== test.root && test.parent.hasStarted) return;
  for (let above = test.parent; above; above = above.parent) above.holdsMarked = true;
}

const isWhole = (test) => !test.isSuite || test.concurrency > 1;
const isPart = ({ parent }) => parent.parent !== null && (isWhole(parent) || isPart(parent));
const isUnit = (test) => test.parent !== null && !isPart(test) && (isWhole(test) || test.children.length === 0);

const leadsToChosen = (test) => (isUnit(test) ? test.fullName === native.chosen : test.children.some(leadsToChosen));

function isPassedOver({ only, holdsMarked, parent }) {
  return !only && !holdsMarked && Boolean(parent.runsOnlyMarked || parent.holdsMarked || only === false);
}

function passOver(test) {
  test.isPassedOver = !test.hasFailed && (test.parent.isPassedOver || isPassedOver(test));
  if (test.isSuite) test.children.forEach(passOver);
}

// This comes as a test is started.
function apply(test) {
  passOver(test);
  if (native.chosen === '' || isPart(test)) return;
  const isOnTheWay = leadsToChosen(test);
  test.isLeftOut = !isOnTheWay && (!native.runsEarlier || hasReachedChosen);
  hasReachedChosen ||= isOnTheWay && isUnit(test);
}

module.exports = { apply, isUnit, noteOnly };
