'use strict';
// A real body has a stream from the first, which starts a microtask later. One that is made late must know of that.

const { Promise, upon } = require('engine/runtime');

function startBody(body) {
  body.hasStarted = false;
  body.onStart = [];
  upon(new Promise((resolve) => resolve()), "a body's stream starts", () => {
    body.hasStarted = true;
    for (const next of body.onStart) next();
  });
}

module.exports = { startBody };
