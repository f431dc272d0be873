'use strict';
// A port on which this process listens.

const { describe, warmUp } = require('internal/net/addresses');
const native = require('native/sockets');

// Returns null if the address is in use. onConnection gets the handle of each connection.
function openListener(address, port, onConnection) {
  const handle = native.create();
  const close = () => native.close(handle, false, undefined);
  warmUp('net');
  native.attach(handle, 'server', (_, connection) => void onConnection(connection));
  if (!native.listen(handle, address, port)) {
    close();
    return null;
  }
  return {
    address: describe(address, native.ends(handle)[1]),
    close,
    setReferenced: (isReferenced) => native.setReferenced(handle, isReferenced),
  };
}

module.exports = { openListener };
