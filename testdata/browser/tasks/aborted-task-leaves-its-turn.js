// Not guaranteed: in Firefox the next of the scheduler's tasks takes the place of one that was aborted.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log('message');
setTimeout(() => {
  const controller = new TaskController();
  scheduler.postTask(() => console.log('never'), { signal: controller.signal }).catch(() => {});
  port2.postMessage(0);
  scheduler.postTask(() => console.log('postTask'));
  controller.abort();
}, 150);
