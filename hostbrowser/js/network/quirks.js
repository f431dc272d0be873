'use strict';
// How the browsers differ in requests and in reading bytes. A wait is one of those in network/waits.js.

const TABLE = {
  chromium: {
    bodyWaits: { none: 'none', bytes: 'task', shared: 'memory', blob: 'memory' },
    fetchWaits: { 'data URL': 'task', 'blob URL': 'memory' },
    faultWaits: { 'data URL': 'task', 'blob URL': 'memory', unsupported: 'none' },
    // Otherwise a fetched body takes its time from when it is read.
    bodyLoadsAhead: true,
    // The stream of a body in memory gives its chunk and its end within a pull.
    bodyStreamIsSynchronous: true,
    // The upload of a request without a body is told of an abort or a timeout too.
    emptyUploadHearsTheEnd: true,
    // An abort from the event before a load event, of the request or of its upload, drops that event.
    abortSilencesLoad: true,
  },
  firefox: {
    bodyWaits: { none: 'memory', bytes: 'memory', shared: 'memory', blob: 'memory' },
    fetchWaits: { 'data URL': 'body', 'blob URL': 'body' },
    faultWaits: { 'data URL': 'none', 'blob URL': 'none', unsupported: 'none' },
    readsStreamInTasks: true,
    emptyResponseHasProgress: true,
    readerProgressIsOwnTask: true,
    readerKnowsSizeAtOnce: true,
  },
};

module.exports = TABLE[require('native/profile').name];
