'use strict';
// A duplex stream that stands in front of others: its writes go to one, and its reads come from another.

const { abortError } = require('internal/streams/common');

class Facade {
  // The callbacks of the stream's own methods, by what each waits for.
  #waiting = {};
  #hasSettled = false;

  // The stream is made later, since its options can depend on a pipeline that reports here.
  stream;

  wait(name, callback) {
    this.#waiting[name] = callback;
  }

  release(name, ...args) {
    const callback = this.#waiting[name];
    this.#waiting[name] = undefined;
    callback?.(...args);
  }

  // Is told that the streams behind have ended. Returns whether that has decided the fate of this one.
  settle(error) {
    const isClosing = this.#waiting.close !== undefined;
    this.#hasSettled = true;
    if (isClosing) this.release('close', error);
    else if (error) this.stream.destroy(error);
    return isClosing || Boolean(error);
  }

  // The owner releases 'finish'.
  writeTo(sink) {
    this.stream._write = (chunk, encoding, done) => (sink.write(chunk, encoding) ? done() : this.wait('drain', done));
    this.stream._final = (done) => {
      sink.end();
      this.wait('finish', done);
    };
    sink.on('drain', () => this.release('drain'));
  }

  pullFrom(source) {
    const { stream } = this;
    stream._read = () => {
      let chunk;
      do chunk = source.read();
      while (chunk !== null && stream.push(chunk));
      if (chunk === null) this.wait('readable', stream._read);
    };
    source.on('readable', () => this.release('readable'));
    source.on('end', () => stream.push(null));
  }

  flowFrom(source) {
    const { stream } = this;
    stream._read = () => source.resume();
    source.on('data', (chunk) => void (stream.push(chunk) || source.pause()));
    source.on('end', () => stream.push(null));
  }

  // The stream closes only once those behind it have. destroyBehind gets the error, and whether they already have.
  closeAfter(destroyBehind) {
    this.stream._destroy = (given, done) => {
      const hasSettled = this.#hasSettled;
      const error = given || hasSettled ? given : abortError();
      this.#waiting = hasSettled ? {} : { close: done };
      destroyBehind(error, hasSettled);
      if (hasSettled) done(error);
    };
  }
}

module.exports = Facade;
