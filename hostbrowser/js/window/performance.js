'use strict';
// performance, on the virtual clock.

const { now, refuse, timeOrigin } = require('engine/runtime');
const { singletonInterface } = require('window/singleton');

const timing = () => require('engine/user-timing');

const members = {
  now: () => now(),
  get timeOrigin() {
    return timeOrigin();
  },
  // A real page also has entries for its navigation, resources and paints.
  getEntriesByType: (type) =>
    ['mark', 'measure'].includes(type)
      ? timing().getEntriesByType(type)
      : refuse(`performance entries of type ${type}`),
};
for (const name of ['mark', 'measure', 'clearMarks', 'clearMeasures', 'getEntriesByName']) {
  members[name] = (...args) => timing()[name](...args);
}

const Performance = singletonInterface('Performance', 'performance', members);

module.exports = { Performance, performance: Object.create(Performance.prototype) };
