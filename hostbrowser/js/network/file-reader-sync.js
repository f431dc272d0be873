'use strict';
// FileReaderSync, which only a worker has. https://w3c.github.io/FileAPI/#FileReaderSync

const { blobBytes } = require('engine/blob');
const { defineInterface } = require('engine/web-interface');
const { METHODS, converterFor } = require('network/file-results');

class FileReaderSync {}

for (const method of METHODS) {
  Object.assign(FileReaderSync.prototype, {
    [method]: (blob, encoding = undefined) =>
      converterFor('FileReaderSync', method, blob, method === 'readAsText' ? encoding : undefined)(blobBytes(blob)),
  });
}

defineInterface(FileReaderSync);

module.exports = { FileReaderSync };
