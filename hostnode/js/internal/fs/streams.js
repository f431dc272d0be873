'use strict';
// fs.ReadStream and fs.WriteStream. Opening, each read or write, and closing are a pool request each.

const { refuse, then } = require('engine/runtime');
const { Buffer } = require('buffer');
const { isDescriptor, toDescriptor, toOptions, toPath } = require('internal/fs/arguments');
const { runWithCallback } = require('internal/fs/call');
const operations = require('internal/fs/operations');
const quirks = require('internal/quirks/streams');
const { addMembers, failure, hide, inherit, kLife, tick } = require('internal/streams/common');
const { Readable } = require('internal/streams/readable');
const { Writable } = require('internal/streams/writable');
const { validateInteger } = require('internal/validate');

const READ_SIZE = 64 * 1024;
const kFile = Symbol('file');

// A stream's descriptor, which is not closed while a request uses it.
class File {
  #isBusy = false;
  #whenIdle;
  // A FileHandle makes the requests itself, and stays open until it is released.
  #handle;
  #release;

  constructor(stream, path, options, defaultFlags) {
    if (options.fs) refuse("a file stream's own fs");
    this.stream = stream;
    const fd = options.fd ?? null;
    if (fd !== null && typeof fd === 'object' && !isDescriptor(fd)) {
      this.#borrow(fd);
    } else {
      if (fd !== null) toDescriptor(fd);
      stream.fd = fd;
    }
    if (stream.fd === null) {
      const name = toPath(path);
      Object.assign(stream, {
        path: path.href ? name : path,
        flags: options.flags ?? defaultFlags,
        mode: options.mode ?? 0o666,
      });
    }
    if (options.start !== undefined) validateInteger(options.start, 'start', 0);
    stream.start = stream.pos = options.start;
    this.flushes = quirks.fileCanFlush && defaultFlags === 'w' && options.flush === true;
  }

  #borrow(handle) {
    const { hold, isFileHandle } = require('internal/fs/file-handle');
    if (!isFileHandle(handle))
      throw require('internal/errors').invalidArgType('options.fd', ['number', 'FileHandle'], handle);
    if (handle.fd === -1) refuse('a stream of a closed FileHandle');
    this.#handle = handle.on('close', () => this.stream.close());
    this.#release = hold(handle);
    this.stream.fd = handle.fd;
  }

  #request(name, args, done) {
    if (!this.#handle) return runWithCallback(`file stream's ${name}`, operations[name], args, done);
    if (name === 'close') this.#release();
    const outcome = this.#handle[name === 'fsync' ? 'sync' : name](...args.slice(1));
    return then(outcome, (result) => done(null, result?.bytesRead ?? result?.bytesWritten), done);
  }

  open(done) {
    const { stream } = this;
    if (stream.fd !== null) return done();
    return this.#request('open', [stream.path, stream.flags, stream.mode], (error, fd) => {
      if (error) return done(error);
      stream.fd = fd;
      done();
      stream.emit('open', fd);
      return stream.emit('ready');
    });
  }

  transfer(name, buffer, done) {
    this.#isBusy = true;
    this.#request(name, [this.stream.fd, buffer, 0, buffer.length, this.stream.pos], (error, count) => {
      this.#isBusy = false;
      const whenIdle = this.#whenIdle;
      const problem = done(error, count);
      whenIdle?.(problem);
    });
  }

  close(cause, done) {
    const { stream } = this;
    const close = (earlier) => {
      this.#request('close', [stream.fd], (error) => done(error || earlier));
      stream.fd = null;
    };
    if (this.#isBusy) this.#whenIdle = (error) => this.close(cause || error, done);
    else if (stream.fd === null) done(cause);
    else if (this.flushes) this.#request('fsync', [stream.fd], (error) => close(cause || error));
    else close(cause);
  }
}

const fileMembers = {
  _construct(done) {
    this[kFile].open(done);
  },
  _destroy(error, done) {
    this[kFile].close(error, done);
  },
  get pending() {
    return this.fd === null;
  },
  get autoClose() {
    return this[kLife].autoDestroy;
  },
  set autoClose(value) {
    this[kLife].autoDestroy = value;
  },
};

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = toOptions(given);
  hide(this, kFile, new File(this, path, options, 'r'));
  this.end = options.end ?? Infinity;
  this.bytesRead = 0;
  if (this.end !== Infinity) validateInteger(this.end, 'end', 0);
  if (this.start > this.end)
    throw require('internal/errors').outOfRange('start', `<= "end" (here: ${this.end})`, this.start);
  Readable.call(this, {
    ...options,
    highWaterMark: options.highWaterMark ?? READ_SIZE,
    autoDestroy: options.autoClose,
  });
}

inherit(ReadStream, Readable, fileMembers);
addMembers(ReadStream.prototype, {
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) {
      this.push(null);
      return;
    }
    const buffer = Buffer.alloc(size);
    this[kFile].transfer('read', buffer, (error, count) => {
      if (this.destroyed) return error;
      if (error) return this[kLife].fail(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      return void this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  },
  close(callback) {
    if (typeof callback === 'function') require('internal/streams/finished').finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = toOptions(given);
  hide(this, kFile, new File(this, path, options, 'w'));
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true, autoDestroy: options.autoClose });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

function writeBytes(stream, bytes, name, done) {
  stream[kFile].transfer('write', bytes, (error, count) => {
    const problem = error || (stream.destroyed ? failure('ERR_STREAM_DESTROYED', name) : undefined);
    if (!problem) stream.bytesWritten += count;
    done(problem);
    return problem;
  });
  if (stream.pos !== undefined) stream.pos += bytes.length;
}

inherit(WriteStream, Writable, fileMembers);
addMembers(WriteStream.prototype, {
  _write(chunk, _encoding, done) {
    writeBytes(this, chunk, 'write', done);
  },
  _writev(writes, done) {
    writeBytes(this, Buffer.concat(writes.map(({ chunk }) => chunk)), 'writev', done);
  },
  close(callback) {
    if (callback && this.closed) {
      tick(this, 'is closed already', callback);
      return;
    }
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },
  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream };
