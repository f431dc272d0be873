'use strict';
// Buffers for what Node does in C++. They take no room in the shared pool, where each would move those after it.

const { Buffer } = require('buffer');
const { concat } = require('engine/bytes');
const { encode } = require('internal/buffer/encodings');

const encoded = (text, encoding) => Buffer.from(encode(text, encoding || 'utf8').buffer);
const joined = (parts) => Buffer.from(concat(parts).buffer);

module.exports = { encoded, joined };
