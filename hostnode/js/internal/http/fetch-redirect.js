'use strict';
// https://fetch.spec.whatwg.org/#http-redirect-fetch

const { refuse } = require('engine/runtime');
const { newBody } = require('engine/fetch/body');
const { parse } = require('engine/url/parse');
const { valueIn } = require('internal/http/headers');

const STATUSES = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const BODY_HEADERS = /^content-(encoding|language|location|type|length)$/i;

// Returns the request to make next, an error, or undefined if the response is the last.
module.exports = function redirect(request, { status, headers }) {
  if (!STATUSES.includes(status) || request.redirect === 'manual') return undefined;
  if (request.redirect === 'error') return new Error('unexpected redirect');
  const location = valueIn(headers, 'location');
  if (location === undefined) return undefined;
  const { address: from, method, redirects = 0 } = request;
  const address = parse(location, from);
  if (address?.protocol !== from.protocol || address.host !== from.host) refuse('a redirect to another origin');
  if (redirects === MOST_REDIRECTS) return new Error('redirect count exceeded');
  const next = { ...request, address, redirects: redirects + 1 };
  const becomesGet = status === 303 ? method !== 'GET' && method !== 'HEAD' : status <= 302 && method === 'POST';
  if (request.body.source === 'stream' && status !== 303) refuse('a redirect of a request whose body is a stream');
  if (!becomesGet) return next;
  const kept = [...request.headers].filter(([name]) => !BODY_HEADERS.test(name));
  return { ...next, method: 'GET', headers: kept, body: newBody(new Uint8Array(0), 'none') };
};
