const { port1, port2 } = new MessageChannel();

process.on('SIGINT', () => {
  console.log('signal');
  process.kill(process.pid, 'SIGUSR2');
});
process.on('SIGUSR2', () => console.log('too late: nothing keeps the loop alive'));
port1.on('message', () => {
  console.log('message');
  port1.close();
});
process.kill(process.pid, 'SIGINT');
port2.postMessage(1);
setImmediate(() => console.log('immediate'));
