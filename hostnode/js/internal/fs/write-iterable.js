'use strict';
// fs.promises.writeFile of a stream or an iterator, which runs the snippet's code between the requests.

const { refuse } = require('engine/runtime');
const { Buffer } = require('buffer');
const { toOptions } = require('internal/fs/arguments');
const operations = require('internal/fs/operations');
const { runPromised } = require('internal/fs/promised');
const quirks = require('internal/quirks/io');

module.exports = async function writeIterable(name, path, source, options) {
  const { encoding, flag, mode, signal, flush } = toOptions(options);
  if (signal || flush) refuse(`these options of ${name} with a stream or an iterator`);
  const request = (operation, ...args) => runPromised(name, operations[operation], args);
  const fd = await request('open', path, flag || (name === 'appendFile' ? 'a' : 'w'), mode);
  try {
    for await (const chunk of source) {
      const bytes = ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding || 'utf8');
      for (let at = 0; at < bytes.byteLength; at += quirks.promiseWriteChunk) {
        await request('write', fd, bytes, at, Math.min(quirks.promiseWriteChunk, bytes.byteLength - at));
      }
    }
  } finally {
    await request('close', fd);
  }
};
