'use strict';
// Streams that are only emitters of 'data' and 'end', as they were before Readable.

const { destroy } = require('internal/streams/abort');
const { kLife, prependListener } = require('internal/streams/common');

// Stream.prototype.pipe().
function pipe(source, destination, options) {
  const subscriptions = [];
  const close = () => subscriptions.forEach((unsubscribe) => unsubscribe());
  function listen(emitter, event, listener) {
    subscriptions.push(() => emitter.removeListener(event, listener));
    if (event === 'error') prependListener(emitter, event, listener);
    else emitter.on(event, listener);
  }

  listen(source, 'data', (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, 'drain', () => {
    if (source.readable) source.resume?.();
  });
  if (!destination._isStdio && options?.end !== false) {
    let isOver = false;
    const passOn = (action) => () => {
      if (isOver) return;
      isOver = true;
      action();
    };
    listen(
      source,
      'end',
      passOn(() => destination.end()),
    );
    listen(
      source,
      'close',
      passOn(() => destination.destroy?.()),
    );
  }
  for (const emitter of [source, destination]) {
    listen(emitter, 'error', (error) => {
      close();
      if (emitter.listenerCount?.('error') === 0) emitter.emit('error', error);
    });
  }
  listen(source, 'end', close);
  listen(source, 'close', close);
  listen(destination, 'close', close);
  destination.emit('pipe', source);
  return destination;
}

// readable.wrap().
function wrap(readable, source) {
  let isHeldBack = false;
  source.on('data', (chunk) => {
    if (readable.push(chunk) || !source.pause) return;
    isHeldBack = true;
    source.pause();
  });
  source.on('end', () => void readable.push(null));
  source.on('error', (error) => readable[kLife].fail(error));
  for (const event of ['close', 'destroy']) source.on(event, () => void readable.destroy());
  readable._read = () => {
    if (!isHeldBack || !source.resume) return;
    isHeldBack = false;
    source.resume();
  };
  // Node passes over the first key, which is normally _events.
  for (const key of Object.keys(source).slice(1)) {
    if (typeof source[key] === 'function' && readable[key] === undefined) readable[key] = source[key].bind(source);
  }
  return readable;
}

// Readable.wrap().
function wrapInNew(Readable, source, options) {
  const destroyBoth = (error, done) => {
    destroy(source, error);
    done(error);
  };
  const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
  return new Readable({ objectMode, ...options, destroy: destroyBoth }).wrap(source);
}

module.exports = { pipe, wrap, wrapInNew };
