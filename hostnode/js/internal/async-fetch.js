'use strict';
// The global fetch of a release in which it prints as an async function. Its microtasks are counted in host/network.

function fetch(input, init = undefined) {
  return require('engine/fetch/fetch').fetch(input, init);
}

module.exports = {
  fetch: Object.setPrototypeOf(
    fetch,
    Object.getPrototypeOf(async () => {}),
  ),
};
