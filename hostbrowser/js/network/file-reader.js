'use strict';
// FileReader. https://w3c.github.io/FileAPI/#APIASynch

const { blobBytes } = require('engine/blob');
const { EventTarget } = require('engine/event-target');
const { defineConstants, defineInterface } = require('engine/web-interface');
const { checkCalls } = require('internal/bindings');
const { converterFor } = require('network/file-results');
const { defineHandlers, doubtProgress, fireProgress } = require('network/progress');
const quirks = require('network/quirks');
const { Transfer, after } = require('network/waits');

const [EMPTY, LOADING, DONE] = [0, 1, 2];

const errors = () => require('host/web-errors');

class FileReader extends EventTarget {
  #state = EMPTY;
  #result = null;
  #error = null;
  // The read in progress, as { transfer, loaded, total }.
  #read;

  get readyState() {
    return this.#state;
  }

  get result() {
    return this.#result;
  }

  get error() {
    return this.#error;
  }

  readAsArrayBuffer(blob) {
    this.#start('readAsArrayBuffer', blob);
  }

  readAsBinaryString(blob) {
    this.#start('readAsBinaryString', blob);
  }

  readAsText(blob, encoding = 'utf-8') {
    this.#start('readAsText', blob, encoding);
  }

  readAsDataURL(blob) {
    this.#start('readAsDataURL', blob);
  }

  abort() {
    if (this.#state !== LOADING) return;
    this.#read.transfer.cancel();
    this.#error = errors().readerAborted();
    this.#end('abort');
  }

  // https://w3c.github.io/FileAPI/#readOperation
  #start(method, blob, encoding = undefined) {
    const convert = converterFor('FileReader', method, blob, encoding);
    if (this.#state === LOADING) throw errors().busyReader(method);
    const bytes = blobBytes(blob);
    const transfer = new Transfer('file-reading');
    const read = { transfer, loaded: 0, total: quirks.readerKnowsSizeAtOnce ? bytes.length : 0 };
    [this.#state, this.#result, this.#error, this.#read] = [LOADING, null, null, read];

    const label = `FileReader.${method}`;
    const load = () => {
      if (this.#read !== read) return;
      this.#result = convert(bytes);
      this.#end('load');
    };
    const progress = () => {
      read.loaded = bytes.length;
      doubtProgress(this, bytes.length, ['progress']);
      const isSplit = quirks.readerProgressIsOwnTask && bytes.length > 0;
      if (isSplit) transfer.wait('task', label, load);
      if (bytes.length > 0) fireProgress(this, 'progress', read.loaded, read.total);
      if (!isSplit) load();
    };
    transfer.wait(quirks.readerKnowsSizeAtOnce ? 'task' : 'memory', label, () => {
      read.total = bytes.length;
      transfer.at(after('memory'), label, progress);
      fireProgress(this, 'loadstart', 0, read.total);
    });
  }

  #end(type) {
    const { loaded, total } = this.#read;
    [this.#state, this.#read] = [DONE, undefined];
    fireProgress(this, type, loaded, total);
    // A listener may have begun another read.
    if (this.#state !== LOADING) fireProgress(this, 'loadend', loaded, total);
  }
}

defineInterface(FileReader);
checkCalls(FileReader);
defineHandlers(FileReader);
defineConstants(FileReader, { EMPTY, LOADING, DONE });

module.exports = { FileReader };
