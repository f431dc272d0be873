// A port closes in the close phase. Its peer first takes what was sent, and closes a turn later.
const { port1, port2 } = new MessageChannel();
port1.on('close', () => console.log('port1 closed'));
port2.on('close', () => console.log('port2 closed'));
port2.addEventListener('message', (event) => console.log(event.type, event.data, event.ports));
port1.postMessage('last');
port1.close();
port1.postMessage('too late');
let turn = 0;
setImmediate(function next() {
  console.log('turn', ++turn);
  if (turn < 3) setImmediate(next);
});
