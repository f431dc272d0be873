'use strict';

module.exports = require('native/process').process;
