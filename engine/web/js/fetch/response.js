'use strict';
// Response. https://fetch.spec.whatwg.org/#response-class

const { bodyFrom, cloneBody, defineBody, printedStreamOf } = require('engine/fetch/body');
const { copyHeaders, freezeHeaders, newHeaders } = require('engine/fetch/headers');
const { definePrinting } = require('engine/fetch/shapes');
const { refuse } = require('engine/runtime');
const { defineFields, defineInterface, internalSlots } = require('engine/web-interface');

const STATUSES_WITHOUT_BODY = [204, 205, 304];

const responses = internalSlots('Response');
const errors = () => require('host/web-errors');

// https://fetch.spec.whatwg.org/#initialize-a-response
function responseState(content, init, contentType) {
  const status = init?.status === undefined ? 200 : init.status & 0xffff;
  if (status < 200 || status > 599) throw errors().statusOutOfRange(status);
  const headers = newHeaders(init?.headers, ['Response']);
  const body = bodyFrom(content, headers, ['Response'], contentType);
  if (body.source !== 'none' && STATUSES_WITHOUT_BODY.includes(status)) throw errors().bodyOnEmptyStatus(status);
  return {
    type: 'default',
    url: '',
    redirected: false,
    status,
    statusText: `${init?.statusText ?? ''}`,
    headers,
    body,
  };
}

function responseWith(state) {
  const response = Object.create(Response.prototype);
  responses.attach(response, state);
  return response;
}

// A response of the type 'error' or 'opaque', which shows nothing.
function blankResponse(type) {
  return responseWith({ ...responseState(), type, status: 0, headers: freezeHeaders(newHeaders()) });
}

class Response {
  constructor(body = null, init = undefined) {
    responses.attach(this, responseState(body, init));
  }

  static error() {
    return blankResponse('error');
  }

  static json(data, init = undefined) {
    const text = JSON.stringify(data) ?? refuse('Response.json of a value that JSON lacks');
    return responseWith(responseState(text, init, 'application/json'));
  }

  static redirect() {
    refuse('Response.redirect');
  }

  get ok() {
    const { status } = responses.of(this);
    return status >= 200 && status <= 299;
  }

  clone() {
    const state = responses.of(this);
    return responseWith({ ...state, body: cloneBody(state.body, 'Response'), headers: copyHeaders(state.headers) });
  }
}

defineFields(Response, ['type', 'url', 'redirected', 'status', 'statusText', 'headers'], responses.of);
defineBody(Response, responses);
defineInterface(Response);
definePrinting(Response, (response) => {
  const { status, statusText, headers, bodyUsed, ok, redirected, type, url } = response;
  return {
    status,
    statusText,
    headers,
    body: printedStreamOf(responses.of(response).body),
    bodyUsed,
    ok,
    redirected,
    type,
    url,
  };
});

module.exports = { Response, STATUSES_WITHOUT_BODY, blankResponse, responseWith };
