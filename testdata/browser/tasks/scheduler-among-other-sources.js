// Not guaranteed: priorities also rank the scheduler's tasks against timers and messages.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log('message');
setTimeout(() => {
  scheduler.postTask(() => console.log('background'), { priority: 'background' });
  port2.postMessage(0);
  scheduler.postTask(() => console.log('user-visible'));
  setTimeout(() => console.log('timeout'), 0);
  scheduler.yield().then(() => console.log('yield'));
  scheduler.postTask(() => console.log('user-blocking'), { priority: 'user-blocking' });
}, 150);
