'use strict';
// How the browsers differ in requests and in reading bytes. A wait is one of those in network/waits.js.

const TABLE = {
  chromium: {
    bodyWaits: { none: 'none', bytes: 'task', shared: 'memory', blob: 'memory' },
    fetchWaits: { 'data URL': 'task', 'blob URL': 'memory' },
    faultWaits: { 'data URL': 'task', 'blob URL': 'memory', unsupported: 'none' },
    // Otherwise a fetched body takes its time from when it is read.
    bodyLoadsAhead: true,
    // An upload that is complete, or that never was, is told of an abort or a timeout too.
    uploadHearsEveryEnd: true,
    abortSilencesLoad: true,
  },
  firefox: {
    bodyWaits: { none: 'memory', bytes: 'memory', shared: 'memory', blob: 'memory' },
    fetchWaits: { 'data URL': 'body', 'blob URL': 'body' },
    faultWaits: { 'data URL': 'none', 'blob URL': 'none', unsupported: 'none' },
    emptyResponseHasProgress: true,
    readerProgressIsOwnTask: true,
    readerKnowsSizeAtOnce: true,
  },
};

module.exports = TABLE[require('native/profile').name];
