'use strict';
// Writes an iterable into a stream, for pipeline().

const { Promise } = require('engine/runtime');
const { combineErrors } = require('internal/streams/common');
const { watchEnd } = require('internal/streams/finished');

module.exports = async function pumpValues(values, destination, ends, done) {
  let failure;
  let waiter;
  const settle = () => (failure ? waiter?.reject(failure) : waiter?.resolve());
  const onProgress = (error) => {
    failure = error || failure;
    settle();
  };
  const progress = () =>
    new Promise((resolve, reject) => {
      waiter = { resolve, reject };
      if (failure) settle();
    });

  destination.on('drain', onProgress);
  const stopWatching = watchEnd(destination, { readable: false }, onProgress);
  try {
    if (destination.writableNeedDrain) await progress();
    for await (const value of values) {
      if (!destination.write(value)) await progress();
    }
    if (ends) {
      destination.end();
      await progress();
    }
    done();
  } catch (error) {
    done(combineErrors(failure, error));
  }
  stopWatching();
  destination.off('drain', onProgress);
};
