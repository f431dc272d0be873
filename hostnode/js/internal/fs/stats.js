'use strict';
// fs.Stats and fs.Dirent. What would tell of the real machine, such as the owner, is made up.

const { number } = require('engine/made-up');
const { userId } = require('internal/machine');
const quirks = require('internal/quirks/io');

const TYPE_BITS = 0o170000;
const BLOCK_SIZE = 4096;
const SECTOR_SIZE = 512;
const LATEST_DATE = Date.UTC(2100, 0);
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];

// In the order of libuv's entry types, which count from 1.
const TYPES = {
  isFile: 0o100000,
  isDirectory: 0o040000,
  isSymbolicLink: 0o120000,
  isFIFO: 0o010000,
  isSocket: 0o140000,
  isCharacterDevice: 0o020000,
  isBlockDevice: 0o060000,
};

const kType = Symbol('type');

const isFolder = (entry) => (entry.mode & TYPE_BITS) === TYPES.isDirectory;
const isLink = (entry) => (entry.mode & TYPE_BITS) === TYPES.isSymbolicLink;

class Stats {}

class Dirent {
  constructor(name, type, folder) {
    this.name = name;
    for (const key of quirks.direntFolderKeys) this[key] = folder;
    this[kType] = type;
  }
}

const define = (object, key, value, enumerable) =>
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true })[key];

Object.entries(TYPES).forEach(([name, bits], index) => {
  define(
    Stats.prototype,
    name,
    function () {
      return (this.mode & TYPE_BITS) === bits;
    },
    false,
  );
  define(
    Dirent.prototype,
    name,
    function () {
      return this[kType] === index + 1;
    },
    false,
  );
});

for (const time of TIMES) {
  Object.defineProperty(Stats.prototype, time, {
    configurable: true,
    get() {
      return define(this, time, new Date(Math.round(this[`${time}Ms`])), true);
    },
    set(value) {
      define(this, time, value, true);
    },
  });
}

const detail = (shown, least = 0, most = 2 ** 32) => number('file details', shown, least, most);

function converter(options) {
  const isBig = options?.bigint;
  return (entry) => (isBig ? require('engine/runtime').refuse('the bigint option of fs.stat') : toStats(entry));
}

function toStats(entry) {
  const { mode, size, modifiedMs } = entry;
  const stats = Object.assign(new Stats(), {
    dev: detail(2049),
    mode,
    nlink: isFolder(entry) ? detail(2, 1) : 1,
    uid: userId(),
    gid: userId(),
    rdev: 0,
    blksize: BLOCK_SIZE,
    ino: detail(1, 1),
    size: isFolder(entry) ? detail(size) : size,
    blocks: detail((Math.ceil(size / BLOCK_SIZE) * BLOCK_SIZE) / SECTOR_SIZE),
  });
  for (const time of TIMES) stats[`${time}Ms`] = detail(modifiedMs, 1, LATEST_DATE);
  if (!quirks.statsDatesAreLazy) for (const time of TIMES) stats[time] = new Date(Math.round(stats[`${time}Ms`]));
  return stats;
}

const toDirent = (entry, name, folder) =>
  new Dirent(name, Object.values(TYPES).indexOf(entry.mode & TYPE_BITS) + 1, folder);

module.exports = { Dirent, Stats, converter, isFolder, isLink, toDirent };
