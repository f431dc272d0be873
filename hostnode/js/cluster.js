'use strict';

const { isForked } = require('native/process');

module.exports = require(isForked ? 'internal/cluster/child' : 'internal/cluster/primary');
