'use strict';
// stream.duplexPair(): what is written to one stream is read from the other.

const quirks = require('internal/quirks/streams');
const { tick } = require('internal/streams/common');
const { Duplex } = require('internal/streams/duplex');

// By stream: its peer, and the callback of the peer's write, which waits until this stream wants more.
const links = new WeakMap();

class DuplexSide extends Duplex {
  _read() {
    const link = links.get(this);
    const { release } = link;
    link.release = undefined;
    release?.();
  }

  _write(chunk, _encoding, done) {
    if (chunk.length === 0) return tick(this, 'skips an empty chunk', done);
    const { peer } = links.get(this);
    peer.push(chunk);
    links.get(peer).release = done;
    return undefined;
  }

  _final(done) {
    links.get(this).peer.on('end', done).push(null);
  }

  _destroy(error, done) {
    const { peer } = links.get(this);
    if (quirks.pairSharesItsEnd && !peer.destroyed) {
      tick(this, 'tells its peer', () => peer.destroyed || (error ? peer.destroy() : peer.push(null)));
    }
    done(error);
  }
}

module.exports = function duplexPair(options) {
  const pair = [new DuplexSide(options), new DuplexSide(options)];
  pair.forEach((stream, i) => links.set(stream, { peer: pair[1 - i], release: undefined }));
  return pair;
};
