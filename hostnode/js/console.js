'use strict';

module.exports = require('native/console');
