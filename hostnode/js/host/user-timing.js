'use strict';
// How Node checks the arguments of marks and measures.

const { refuse } = require('engine/runtime');
const { domException } = require('engine/web-interface');
const errors = require('internal/errors');
const { validateNumber, validateObject, validateString } = require('internal/validate');

const MILESTONES = ['nodeStart', 'v8Start', 'environment', 'loopStart', 'loopExit', 'bootstrapComplete'];

module.exports = {
  markName(name) {
    if (MILESTONES.includes(name)) throw errors.invalidArgValue('name', name);
    return name;
  },
  timestamp(time) {
    if (time >= 0 || Number.isNaN(time)) return time;
    throw errors.coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  },
  unknownMark(name) {
    if (MILESTONES.includes(name)) refuse(`performance.nodeTiming.${name}`);
    throw domException(`The "${name}" performance mark has not been set`, 'SyntaxError');
  },
  markOptions: (options) => validateObject(options, 'options'),
  startTime: (time) => validateNumber(time, 'startTime'),
  measureName: (name) => validateString(name, 'name'),
  invalidBounds: (message) => errors.coded(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message),
};
