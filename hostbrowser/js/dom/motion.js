'use strict';
// Transitions and animations are not modelled. That matters once a page both has one and would hear of it.

const { refuse } = require('engine/runtime');
const { mayBeNoticed } = require('dom/listening');

// Is called while the page's styles have one.
function refuseIfHeard(types) {
  const type = types.split(' ').find(mayBeNoticed);
  if (type) refuse(`the ${type} event`);
}

module.exports = { refuseIfHeard };
