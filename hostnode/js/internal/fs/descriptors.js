'use strict';
// Operations on file descriptors.

const native = require('native/fs');
const quirks = require('internal/quirks/io');
const { toBytes, toDescriptor, toFlags, toMode, toPath } = require('internal/fs/arguments');
const { oneCall } = require('internal/fs/call');
const { bytesOf, lookUpEncoding } = require('internal/buffer/encodings');
const { validateInteger } = require('internal/validate');

const errors = () => require('internal/errors');

const DEFAULT_READ_SIZE = 16384;
const CURRENT_POSITION = -1;

const isOptions = (value) => typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
const toPosition = (position) => (['number', 'bigint'].includes(typeof position) ? Number(position) : CURRENT_POSITION);

function open(call, path, flags, mode) {
  call.route = 'converted';
  const args = [toPath(path), toFlags(flags), toMode(mode, 0o666)];
  return oneCall(() => native.open(...args, true));
}

function slice(buffer, offset, length) {
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength)
    throw errors().outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
  return bytesOf(buffer).subarray(offset, offset + length);
}

// Reads and writes note their buffer on the call, as it is part of the answer.
function read(call, given, ...args) {
  const fd = toDescriptor(given);
  let [buffer, offset, length, position] = args;
  if (quirks.hasOptionalReadArguments && call.form !== 'sync' && (isOptions(buffer) || (buffer ?? null) === null)) {
    ({ buffer = require('buffer').Buffer.alloc(DEFAULT_READ_SIZE), offset, length, position } = buffer ?? {});
  } else if (quirks.hasOptionalReadArguments && isOptions(offset)) {
    ({ offset, length, position } = offset);
  }
  if (!ArrayBuffer.isView(buffer))
    throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], buffer);
  call.buffer = buffer;
  validateInteger((offset ??= 0), 'offset', 0);
  if (quirks.hasOptionalReadArguments) length ??= buffer.byteLength - offset;
  if ((length |= 0) === 0) {
    call.outcome = 0;
    return undefined;
  }
  if (buffer.byteLength === 0) throw errors().invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  const into = slice(buffer, offset, length);

  // The snippet must not find the buffer filled before the request ends.
  const arrived = call.form === 'sync' ? into : new Uint8Array(length);
  if (arrived !== into) {
    call.conversions.push((count) => {
      into.set(arrived.subarray(0, count));
      return count;
    });
  }
  return oneCall(() => {
    const count = native.read(fd, arrived, toPosition(position));
    call.charge('byte', count);
    return count;
  });
}

const put = (call, fd, bytes, position) =>
  oneCall(() => {
    call.charge('byte', bytes.length);
    return native.write(fd, bytes, toPosition(position));
  });

function write(call, given, data, ...args) {
  const fd = toDescriptor(given);
  call.buffer = data;
  if (call.form === 'promise' && (data?.byteLength === 0 || (data === '' && quirks.handleSkipsEmptyString))) {
    call.outcome = 0;
    return undefined;
  }
  if (!ArrayBuffer.isView(data)) {
    const [position, encoding] = args;
    return put(call, fd, toBytes(data, lookUpEncoding(encoding), 'buffer', call.form), position);
  }
  let [offset, length, position] = args;
  if (isOptions(offset)) ({ offset, length, position } = offset);
  validateInteger((offset ??= 0), 'offset', 0);
  if (offset > data.byteLength) throw errors().outOfRange('offset', `<= ${data.byteLength}`, offset);
  if (typeof length !== 'number') length = data.byteLength - offset;
  const bytes = slice(data, offset, length);
  call.lent.push(bytes);
  return put(call, fd, bytes, position);
}

function ftruncate(call, given, length = 0) {
  const fd = toDescriptor(given);
  validateInteger(length, 'len');
  return oneCall(() => native.ftruncate(fd, Math.max(length, 0)));
}

function fstat(call, given, options) {
  const fd = toDescriptor(given);
  const toStats = require('internal/fs/stats').converter(options);
  return oneCall(() => toStats(native.fstat(fd)));
}

const onDescriptor = (make) => (call, given) => {
  const fd = toDescriptor(given);
  return oneCall(() => make(fd));
};

module.exports = {
  close: onDescriptor(native.close),
  fdatasync: onDescriptor((fd) => native.fsync(fd, 'fdatasync')),
  fstat,
  fsync: onDescriptor((fd) => native.fsync(fd, 'fsync')),
  ftruncate,
  open,
  read,
  write,
};
