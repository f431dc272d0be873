// Unlike a port, a closed BroadcastChannel drops the messages that wait.
const a = new BroadcastChannel('x'), b = new BroadcastChannel('x');
b.onmessage = e => { console.log(e.data); b.close(); a.close() };
a.postMessage(1); a.postMessage(2); a.postMessage(3);
