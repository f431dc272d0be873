'use strict';
// Where each browser departs from the standards, and how it checks arguments.

const { checkCalls, toDelay } = require('internal/bindings');
const { name } = require('native/profile');

const isSpecial = (url) => /^(https?|wss?|ftp|file)(:|$)/i.test(url);

const DEPARTURES = {
  chromium: {
    abortMessage: 'signal is aborted without reason',
    timeoutMessage: 'signal timed out',
    blobTypeKeepsSpaces: true,
    capturesOnlyAtNodes: true,
    hasTextStream: true,
    hasUserActivation: true,
    initEventKeepsTarget: true,
    fileUrlOrigin: 'file://',
    urlPathAlsoEscapes: '^|',
    unmodelledUrls: [
      /^file:(\/\/localhost|\/{4})/i,
      /^\w+:\/\/[^/?#]*('[^/?#]*@|(\*| +[^ /?#@])[^/?#@]*([/?#]|$))/, // A quote in credentials, or an odd host.
      /^(?!(https?|wss?|ftp|file):)[\w+.-]+:\/[^?#]*\?[^#]*'/i,
      /^blob:(ftp|ws|file)/,
    ],
    isUnmodelledUrlChange: ({ href }, part, value) =>
      part === 'protocol'
        ? /[\t\n\r]/.test(value) || (isSpecial(value) && !isSpecial(href))
        : part === 'search' && value === '?',
  },
  firefox: {
    abortMessage: 'The operation was aborted. ',
    timeoutMessage: 'The operation timed out.',
    lacksRequestStreams: true,
    urlPathAlsoEscapes: '^',
    unmodelledUrls: [
      /^file:[/\\]{2}(?!localhost([/?#]|$))[^/\\?#]/i,
      /^\w+:\/\/[^/?#]*["*][^/?#@]*([/?#]|$)/,
      /^(about|data|javascript):\//i,
      /^(?!(https?|wss?|ftp|file):)[\w+.-]+:\/[^?#]*\^/i,
    ],
    isUnmodelledUrlChange: ({ href, pathname }, part, value) =>
      part === 'port'
        ? /^\d+[a-z]/i.test(value)
        : part === 'pathname' && !isSpecial(href) && (/^$|\^|\/\//.test(value) || pathname.startsWith('//')),
  },
};

// Firefox knows the touch events only on a machine with a touch screen.
const SCROLLING_EVENTS = { chromium: ['wheel', 'mousewheel', 'touchstart', 'touchmove'], firefox: ['wheel'] };

// https://dom.spec.whatwg.org/#default-passive-value
const isPassiveByDefault = (type, target) =>
  SCROLLING_EVENTS[name].includes(type) && require('native/listeners').isOutermost(target);

function noteListener(listener, target, others) {
  listener.isDelegate =
    target !== globalThis &&
    Object.keys(target).some((key) => key.startsWith('_react')) &&
    require('dom/delegation').isDelegate(listener, target, others);
  require('native/listeners').note(listener.type, target, listener.isDelegate);
}

module.exports = {
  checkCalls,
  isPassiveByDefault,
  ...DEPARTURES[name],
  toSignalDelay(args) {
    const call = ['AbortSignal', 'timeout'];
    if (args.length === 0) throw require('internal/task-errors').noArgument(call);
    return toDelay(args[0], call);
  },
  noteListener,
};
