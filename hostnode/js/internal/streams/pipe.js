'use strict';
// readable.pipe(). A pipe is a set of ordinary listeners, whose place among the snippet's own shows in the order.

const quirks = require('internal/quirks/streams');
const { kLife, kRead, kWrite, prependListener, tick } = require('internal/streams/common');

class Pipe {
  #subscriptions = [];
  #isOpen = true;
  #watchesDrain = false;

  constructor(source, destination) {
    Object.assign(this, { source, destination, side: source[kRead] });
  }

  #listen(emitter, method, event, listener) {
    this.#subscriptions.push(() => emitter.removeListener(event, listener));
    emitter[method](event, listener);
  }

  open(passesEnd) {
    const { source, destination, side } = this;
    const leave = () => source.unpipe(destination);
    const atEnd = passesEnd && !destination._isStdio ? () => destination.end() : leave;
    side.pipes.push(destination);
    if (side.endEmitted) tick(source, 'ends its pipe', atEnd);
    else this.#listen(source, 'once', 'end', atEnd);
    this.#listen(destination, 'on', 'unpipe', (from, notice) => {
      if (from !== source || notice?.hasUnpiped !== false) return;
      notice.hasUnpiped = true;
      this.#close();
    });
    this.#listen(source, 'on', 'data', (chunk) => this.#forward(chunk));
    const onError = (error) => {
      leave();
      destination.removeListener('error', onError);
      if (destination.listenerCount('error') > 0) return;
      if (destination[kLife]?.errorEmitted === false) destination[kLife].fail(error);
      else destination.emit('error', error);
    };
    this.#subscriptions.push(() => destination.removeListener('error', onError));
    prependListener(destination, 'error', onError);
    this.#listen(destination, 'once', 'close', leave);
    this.#listen(destination, 'once', 'finish', leave);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#holdBack();
    else if (!side.flowing) source.resume();
  }

  #forward(chunk) {
    try {
      if (this.destination.write(chunk) === false) this.#holdBack();
    } catch (error) {
      if (!quirks.pipeCatchesWriteErrors) throw error;
      this.destination.destroy(error);
    }
  }

  #holdBack() {
    const { destination, side } = this;
    if (this.#isOpen) {
      if (side.pipes.length === 1 && side.pipes[0] === destination) side.blockers.clear();
      if (side.pipes.includes(destination)) side.blockers.add(destination);
      side.keepsBlockerList &&= side.pipes.length > 1;
      this.source.pause();
    }
    if (this.#watchesDrain) return;
    this.#watchesDrain = true;
    this.#listen(destination, 'on', 'drain', () => this.#release());
  }

  #release() {
    const { side } = this;
    side.blockers.delete(this.destination);
    if (side.blockers.size === 0 && side.hasDataListeners) this.source.resume();
  }

  #close() {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#isOpen = false;
    const mayBeBlocked = this.side.blockers.size > 0 || this.side.keepsBlockerList;
    const isFull = quirks.unpipeAlwaysReleases || (this.destination[kWrite]?.needDrain ?? true);
    if (this.#watchesDrain && mayBeBlocked && isFull) this.#release();
  }
}

function pipe(source, destination, passesEnd) {
  // From its second pipe on, Node takes a source for blocked even while no destination is full.
  if (source[kRead].pipes.length === 1) source[kRead].keepsBlockerList = true;
  new Pipe(source, destination).open(passesEnd);
}

function unpipe(source, destination) {
  const { pipes } = source[kRead];
  const index = destination ? pipes.indexOf(destination) : 0;
  if (index < 0 || pipes.length === 0) return;
  const leaving = pipes.splice(index, destination ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of leaving) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { pipe, unpipe };
