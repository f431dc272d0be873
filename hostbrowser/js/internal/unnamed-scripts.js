'use strict';
// Scripts from blob: and data: URLs.

const { decodeText } = require('engine/bytes');
const { answerTo } = require('engine/fetch/answers');
const { parse } = require('engine/url/parse');

function extensionOf(type) {
  if (/^(text|application)\/(x-)?(java|ecma)script\s*(;|$)/i.test(type)) return '.js';
  return /^[^;]*[/+]json\s*(;|$)/i.test(type) ? '.json' : '';
}

// Returns the { text, extension } behind a URL, or undefined.
function read(url) {
  const { bytes, headers } = answerTo({ address: parse(url), method: 'GET' });
  return bytes && { text: decodeText(bytes), extension: extensionOf(headers['content-type']) };
}

module.exports = { read };
