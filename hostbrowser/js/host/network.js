'use strict';
// When a browser settles the promises of fetch, bodies and blobs. Each function that waits returns a way to cancel.

const { parse } = require('engine/url/parse');
const { percentDecode } = require('engine/url/percent');
const { startBody } = require('engine/fetch/start');
const tasks = require('internal/tasks');
const quirks = require('network/quirks');
const { Transfer, after } = require('network/waits');
const site = require('native/site');

const baseUrl = () => parse(site.ownUrl());

// A page shares these with its workers.
const objectUrls = {
  set: (url, entry) => site.setObjectUrl(url, require('engine/serialization').pack(entry)),
  delete: (url) => site.deleteObjectUrl(url),
  get(url) {
    const parcel = site.getObjectUrl(url);
    return parcel && require('engine/serialization').unpack(parcel).value;
  },
};

function settle(source, wait, label, done) {
  const transfer = new Transfer(source);
  if (wait === 'none') done();
  else transfer.wait(wait, label, done, tasks.createStep);
  return transfer.cancel;
}

const waitFor = ({ route, fault, latency }) =>
  latency ?? (fault ? quirks.faultWaits : quirks.fetchWaits)[route] ?? route;

function send(label, request, answerTo, done) {
  if (request.body?.source === 'stream') require('engine/runtime').refuse('sending a stream with fetch');
  const answer = answerTo(request);
  return settle('networking', waitFor(answer), `response to ${label}`, () => done(answer));
}

const isFetched = ({ source }) => !Object.hasOwn(quirks.bodyWaits, source);

function openBody(body) {
  if (isFetched(body)) body.arrival ??= after('body');
  else if (quirks.bodyStreamIsSynchronous && body.source === 'bytes') startBody(body);
  if (body.original !== undefined) require('network/clones').placeClone(body);
}

function readBody(body, label, done) {
  const outcome = `${label} has the body`;
  if (!isFetched(body)) return settle('networking', quirks.bodyWaits[body.tee ? 'shared' : body.source], outcome, done);
  const overtaken = body.tee ? require('network/clones').overtakenBy(body) : [];
  const end = () => (quirks.bodyLoadsAhead ? body.arrival : after('body'));
  body.wait = new Transfer('networking');
  body.wait.at(end(), outcome, done, tasks.createStep);
  for (const wait of overtaken) wait.goToBack(end());
  return body.wait.cancel;
}

// A request has a signal of its own, which follows the given one. So the listeners of that one come first.
function onAbort(signal, abort) {
  const { AbortSignal, addAbortAlgorithm } = require('engine/abort');
  return addAbortAlgorithm(AbortSignal.any([signal]), abort);
}

module.exports = {
  baseUrl,
  pageUrl: () => parse(site.url()),
  objectUrls,
  objectUrlPrefix: () => `${site.origin}/`,
  pathOf: ({ pathname }) => site.pathOf(percentDecode(pathname)),
  failFetch: (fail) => fail(),
  failRead: (body, label, hasBegun, fail) => fail(),
  readBlob: (blob, method, done) => settle('file-reading', 'memory', `blob.${method}() has the bytes`, done),
  onAbort,
  openBody,
  readBody,
  send,
  waitFor,
};
