'use strict';
// What each method of a file reader makes of a blob's bytes. https://w3c.github.io/FileAPI/#packaging-data

const { blobs } = require('engine/blob');
const { decode, decodeText } = require('engine/bytes');
const { refuse } = require('engine/runtime');

const CONVERTERS = {
  readAsArrayBuffer: (bytes) => bytes.buffer,
  readAsBinaryString: (bytes) => decode(bytes, 'latin1'),
  readAsText: (bytes) => decodeText(bytes),
  readAsDataURL: (bytes, blob) => `data:${blob.type || 'application/octet-stream'};base64,${decode(bytes, 'base64')}`,
};

function converterFor(Class, method, blob, encoding = 'utf-8') {
  if (!blobs.find(blob)) refuse(`${Class}.${method} of something that is not a Blob`);
  if (!/^utf-?8$/i.test(encoding)) refuse(`${Class}.${method} in '${encoding}'`);
  return (bytes) => CONVERTERS[method](bytes, blob);
}

module.exports = { METHODS: Object.keys(CONVERTERS), converterFor };
