'use strict';
// Buffer's readInt32LE, writeDoubleBE and their kin, made from one table.

const { viewOffPool } = require('engine/runtime');
const { outOfBounds } = require('internal/buffer/checks');
const quirks = require('internal/quirks/libraries');

const errors = () => require('internal/errors');

function checkWithin(value, name, min, max) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (Math.floor(value) !== value) throw errors().outOfRange(name, 'an integer', value);
  if (max < 0) throw outOfBounds();
  if (value < min || value > max) throw errors().outOfRange(name, `>= ${min} and <= ${max}`, value);
}

function viewAt(buffer, offset, size) {
  checkWithin(offset, 'offset', 0, buffer.length - size);
  return viewOffPool?.(DataView, buffer, offset, size) ?? new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

function checkFits(value, size, isSigned) {
  const bits = size * 8 - (isSigned ? 1 : 0);
  const limit = 2n ** BigInt(bits);
  const [min, max] = [isSigned ? -limit : 0n, limit - 1n];
  if (!(value < min || value > max)) return;
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const asPowers = `>= ${isSigned ? `-(${power})` : `0${n}`} and < ${power}`;
  const range = size > 4 && !quirks.terseArgumentErrors ? asPowers : `>= ${min} and <= ${max}`;
  throw errors().outOfRange('value', range, value);
}

function readInteger(buffer, offset, size, isSigned, isLittleEndian) {
  const view = viewAt(buffer, offset, size);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + view.getUint8(isLittleEndian ? size - 1 - i : i);
  return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
}

function writeInteger(buffer, value, offset, size, isSigned, isLittleEndian) {
  checkFits(Number(value), size, isSigned);
  const view = viewAt(buffer, offset, size);
  const whole = Math.trunc(value);
  for (let i = 0; i < size; i++) view.setUint8(isLittleEndian ? i : size - 1 - i, Math.floor(whole / 256 ** i));
  return offset + size;
}

function define(name, read, write) {
  for (const spelling of [name, ...(quirks.hasLowerCaseUintMethods ? [name.replace('UInt', 'Uint')] : [])]) {
    exports[`read${spelling}`] = read;
    exports[`write${spelling}`] = write;
  }
}

function defineFixedInteger(name, size, isSigned, isLittleEndian) {
  define(
    name,
    function (offset = 0) {
      return readInteger(this, offset, size, isSigned, isLittleEndian);
    },
    function (value, offset = 0) {
      return writeInteger(this, value, offset, size, isSigned, isLittleEndian);
    },
  );
}

function defineSizedInteger(name, isSigned, isLittleEndian) {
  define(
    name,
    function (offset, size) {
      checkWithin(size, 'byteLength', 1, 6);
      return readInteger(this, offset, size, isSigned, isLittleEndian);
    },
    function (value, offset, size) {
      checkWithin(size, 'byteLength', 1, 6);
      return writeInteger(this, value, offset, size, isSigned, isLittleEndian);
    },
  );
}

function defineThroughDataView(name, type, size, isLittleEndian) {
  define(
    name,
    function (offset = 0) {
      return viewAt(this, offset, size)[`get${type}`](0, isLittleEndian);
    },
    function (value, offset = 0) {
      if (type.startsWith('Big')) checkFits(value, size, type === 'BigInt64');
      viewAt(this, offset, size)[`set${type}`](0, value, isLittleEndian);
      return offset + size;
    },
  );
}

defineFixedInteger('Int8', 1, true);
defineFixedInteger('UInt8', 1, false);
for (const order of ['LE', 'BE']) {
  const isLittleEndian = order === 'LE';
  for (const sign of ['Int', 'UInt']) {
    defineFixedInteger(`${sign}16${order}`, 2, sign === 'Int', isLittleEndian);
    defineFixedInteger(`${sign}32${order}`, 4, sign === 'Int', isLittleEndian);
    defineSizedInteger(`${sign}${order}`, sign === 'Int', isLittleEndian);
  }
  defineThroughDataView(`BigInt64${order}`, 'BigInt64', 8, isLittleEndian);
  defineThroughDataView(`BigUInt64${order}`, 'BigUint64', 8, isLittleEndian);
  defineThroughDataView(`Float${order}`, 'Float32', 4, isLittleEndian);
  defineThroughDataView(`Double${order}`, 'Float64', 8, isLittleEndian);
}
