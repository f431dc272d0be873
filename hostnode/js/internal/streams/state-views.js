'use strict';
// What stands for _readableState and _writableState, of which packages use some fields.

const { refuse } = require('engine/runtime');

const sameNames = (names, holder) => Object.fromEntries(names.map((name) => [name, (side) => holder(side)[name]]));

const SHARED = {
  ...sameNames(
    ['destroyed', 'errored', 'errorEmitted', 'closed', 'closeEmitted', 'emitClose', 'autoDestroy', 'constructed'],
    (side) => side.life,
  ),
  ...sameNames(['objectMode', 'highWaterMark', 'length', 'ended', 'defaultEncoding'], (side) => side),
};

const BLOCKERS = { size: (blockers) => blockers.size, has: (blockers) => (stream) => blockers.has(stream) };

const READABLE = {
  ...SHARED,
  ...sameNames(['flowing', 'endEmitted', 'reading', 'encoding', 'decoder', 'needReadable', 'pipes'], (side) => side),
  emittedReadable: (side) => side.isAnnounced,
  readableListening: (side) => side.isPulled,
  readingMore: (side) => side.readsAhead,
  resumeScheduled: (side) => side.isResuming,
  awaitDrainWriters: ({ blockers, keepsBlockerList }) =>
    keepsBlockerList ? view('awaitDrainWriters', blockers, BLOCKERS) : ([...blockers][0] ?? null),
};

const WRITABLE = {
  ...SHARED,
  ...sameNames(['corked', 'needDrain', 'writing', 'ending', 'finished', 'decodeStrings'], (side) => side),
  bufferedRequestCount: (side) => side.getBuffer().length,
  getBuffer: (side) => () => side.describeBuffer(),
  writable: (side) => side.declaredWritable,
};

function view(name, subject, readers, settable = []) {
  const refuseWhole = () => refuse(`this use of ${name}`);
  return new Proxy(
    { [Symbol.for('nodejs.util.inspect.custom')]: refuseWhole },
    {
      get: (_, key) => (Object.hasOwn(readers, key) ? readers[key](subject) : refuse(`${name}.${String(key)}`)),
      set: (_, key, value) =>
        settable.includes(key) && typeof value === 'boolean' ? Reflect.set(subject, key, value) : refuseWhole(),
      has: refuseWhole,
      ownKeys: refuseWhole,
    },
  );
}

module.exports = {
  readableState: (side) => view('_readableState', side, READABLE),
  writableState: (side) => view('_writableState', side, WRITABLE, ['ended']),
};
