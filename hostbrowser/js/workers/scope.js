'use strict';
// A worker's own global object. https://html.spec.whatwg.org/multipage/workers.html#dedicatedworkerglobalscope

const { deliver, payloadOf } = require('messaging/transfer');
const { prototype } = require('native/window');
const native = require('native/workers');
const { EventTarget } = require('window');

const POST_MESSAGE = ['DedicatedWorkerGlobalScope', 'postMessage'];
const errors = () => require('workers/errors');

function WorkerGlobalScope() {
  throw require('host/errors').illegalConstructor();
}
Object.setPrototypeOf(Object.assign(WorkerGlobalScope, { prototype }), EventTarget);

function DedicatedWorkerGlobalScope() {
  throw require('host/errors').illegalConstructor();
}
DedicatedWorkerGlobalScope.prototype = Object.getPrototypeOf(globalThis);
Object.setPrototypeOf(DedicatedWorkerGlobalScope, WorkerGlobalScope);

function postMessage(message, transfer = undefined) {
  if (arguments.length === 0) throw require('internal/task-errors').noArgument(POST_MESSAGE);
  native.tellParent('message', payloadOf(POST_MESSAGE, message, transfer));
}

// https://html.spec.whatwg.org/multipage/workers.html#import-scripts-into-worker-global-scope
function importScripts(...references) {
  if (native.isModule) throw errors().importInModule();
  const { parse } = require('engine/url/parse');
  const urls = references.map((reference) => {
    const address = parse(`${reference}`, require('host/network').baseUrl());
    if (address === undefined) throw errors().invalidImportUrl(reference);
    return address.href;
  });
  for (const url of urls) {
    const script = native.importScript(url);
    if (typeof script !== 'function') throw script === undefined ? errors().notLoaded(url) : errors().notParsed(script);
    script();
  }
}

const close = () => void native.close();
const receive = (payload) => deliver(globalThis, payload);

module.exports = { DedicatedWorkerGlobalScope, WorkerGlobalScope, close, importScripts, postMessage, receive };
