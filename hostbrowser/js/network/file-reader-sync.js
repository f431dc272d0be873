'use strict';
// FileReaderSync, which only a worker has. https://w3c.github.io/FileAPI/#FileReaderSync

const { blobBytes } = require('engine/blob');
const { defineInterface } = require('engine/web-interface');
const { converterFor } = require('network/file-results');

const read = (method, blob, encoding) => converterFor('FileReaderSync', method, blob, encoding)(blobBytes(blob));

class FileReaderSync {
  readAsArrayBuffer(blob) {
    return read('readAsArrayBuffer', blob);
  }

  readAsBinaryString(blob) {
    return read('readAsBinaryString', blob);
  }

  readAsText(blob, encoding = undefined) {
    return read('readAsText', blob, encoding);
  }

  readAsDataURL(blob) {
    return read('readAsDataURL', blob);
  }
}

defineInterface(FileReaderSync);

module.exports = { FileReaderSync };
