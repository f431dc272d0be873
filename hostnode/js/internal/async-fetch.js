'use strict';
// The unmodelled fetch of a release in which it prints as an async function.

const { refuse } = require('engine/runtime');

module.exports = {
  async fetch() {
    refuse('fetch');
  },
};
