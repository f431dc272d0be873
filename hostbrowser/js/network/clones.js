'use strict';
// A fetched body and its clones. Those whose reads wait for the bytes get them in an order in which a clone follows
// its original directly. Chromium keeps to it, and in Firefox the reads race.

const native = require('native/network');

function placeClone(clone) {
  const branches = (clone.tee.branches ??= [clone.original]);
  branches.splice(branches.indexOf(clone.original) + 1, 0, clone);
}

// The waits that a read which starts now goes ahead of.
function overtakenBy(body) {
  const { branches } = body.tee;
  const behind = branches.slice(branches.indexOf(body) + 1).filter((each) => each.wait?.isPending);
  return behind.length > 0 && !native.cameBeforeTask(body.arrival) ? behind.map((each) => each.wait) : [];
}

module.exports = { overtakenBy, placeClone };
