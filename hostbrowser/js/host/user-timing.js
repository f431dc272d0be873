'use strict';
// How a browser checks the arguments of marks and measures.

const { refuse } = require('engine/runtime');
const { domException } = require('engine/web-interface');
const profile = require('native/profile');

const MILESTONE =
  /^(navigation|unloadEvent|redirect|fetch|domainLookup|(secureC|c)onnect(ion)?|request|response|dom|domContentLoadedEvent|loadEvent)(Start|End|Loading|Interactive|Complete)$/;

const UNKNOWN_MARK = {
  chromium: (name) => `The mark '${name}' does not exist.`,
  firefox: (name) => `Given mark name, ${name}, is unknown`,
};

const expect = (isUsual) => isUsual || refuse('a performance mark or measure with such arguments');

const markName = (name) => (MILESTONE.test(name) ? refuse(`performance.timing.${name}`) : name);

module.exports = {
  markName,
  timestamp: (time) => expect(time >= 0) && time,
  unknownMark(name) {
    const message = require('host/web-errors').within(
      ['Performance', 'measure'],
      UNKNOWN_MARK[profile.name](markName(name)),
    );
    throw domException(message, 'SyntaxError');
  },
  markOptions: (options) => expect(typeof options === 'object'),
  startTime: (time) => expect(Number.isFinite(time)),
  measureName: (name) => expect(typeof name === 'string'),
  invalidBounds: () => expect(false),
};
