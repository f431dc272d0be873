'use strict';
// The globals that the interfaces of HTML elements have, each made when it is read.

const { globalCalled } = require('dom/html-elements');

module.exports = new Proxy({}, { get: (_, name) => globalCalled(name) });
