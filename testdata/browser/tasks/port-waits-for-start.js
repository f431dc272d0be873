// addEventListener does not start a port, and closing the sender loses nothing that was sent.
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', ({ data }) => console.log(data));
port2.postMessage('sent');
port2.close();
port2.postMessage('sent after closing');
setTimeout(() => {
  console.log('start');
  port1.start();
}, 50);
