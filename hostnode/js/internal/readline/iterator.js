'use strict';
// The lines of a readline.Interface, for `for await`.

const quirks = require('internal/quirks/lines');

const MOST_WAITING_LINES = 1024;

function streamOf(reader) {
  const lines = new (require('internal/streams/readable').Readable)({ objectMode: true, read: () => reader.resume() });
  const take = (line) => lines.push(line) || reader.pause();
  const end = () => lines.push(null);
  lines._destroy = (error, done) => {
    reader.off('line', take).off('close', end).close();
    done(error);
  };
  reader.on('error', (error) => lines.destroy(error));
  reader.on('line', take).on('close', end);
  return lines;
}

// Returns an async iterable.
module.exports = function linesOf(reader) {
  if (quirks.iteratesThroughStream) return streamOf(reader);
  const options = { close: ['close'], highWaterMark: MOST_WAITING_LINES };
  return require('internal/events/on').iterate(reader, 'line', options, ([line]) => line);
};
