'use strict';
// fetch. https://fetch.spec.whatwg.org/#fetch-method
// When each of its promises settles is up to the host's library host/network.

const { answerTo, isCrossOrigin, labelOf } = require('engine/fetch/answers');
const { newBody } = require('engine/fetch/body');
const { freezeHeaders, newHeaders } = require('engine/fetch/headers');
const { requestState } = require('engine/fetch/request');
const { STATUSES_WITHOUT_BODY, blankResponse, responseWith } = require('engine/fetch/response');
const { Promise, refuse } = require('engine/runtime');
const { withoutFragment } = require('engine/url/parse');
const network = require('host/network');

function toResponse(
  { address, method, mode, givenSignal },
  { route, status, statusText, headers, bytes, latency, incoming, redirectedTo },
) {
  if (isCrossOrigin(address) && mode === 'no-cors') return blankResponse('opaque');
  const source = route.endsWith('URL') ? route : 'network';
  const fields = { signal: givenSignal, mayLag: latency === undefined, incoming };
  return responseWith({
    type: isCrossOrigin(address) ? 'cors' : 'basic',
    url: withoutFragment(redirectedTo ?? address),
    redirected: redirectedTo !== undefined,
    status,
    statusText,
    headers: freezeHeaders(newHeaders(headers), route === 'file' || (route === 'remote' && !incoming)),
    body:
      method === 'HEAD' || STATUSES_WITHOUT_BODY.includes(status)
        ? newBody(new Uint8Array(0), 'none')
        : newBody(bytes, source, fields),
  });
}

function start(request, resolve, reject) {
  const signal = request.givenSignal;
  if (signal?.aborted) throw signal.reason;
  if (request.mode === 'same-origin' && isCrossOrigin(request.address))
    refuse('a same-origin request to another origin');
  const abort = () => {
    cancel();
    network.failFetch(() => reject(signal.reason));
  };
  const forgetSignal = signal && network.onAbort(signal, abort);
  const cancel = network.send(labelOf('fetch', request), request, answerTo, (answer) => {
    forgetSignal?.();
    if (answer.fault) reject(require('host/web-errors').networkError(answer.fault));
    else if (answer.cause) reject(require('host/web-errors').networkError(undefined, answer.cause));
    else resolve(toResponse(request, answer));
  });
}

function fetch(input, init = undefined) {
  if (arguments.length === 0) refuse('fetch without a URL');
  return new Promise((resolve, reject) => {
    try {
      start(requestState(input, init ?? {}, ['Window', 'fetch']), resolve, reject);
    } catch (error) {
      network.failFetch(() => reject(error));
    }
  });
}

module.exports = { fetch };
