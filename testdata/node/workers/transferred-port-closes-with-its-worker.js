// A port takes its queue to the worker, and the other end closes when that worker ends.
const { Worker, isMainThread, workerData, receiveMessageOnPort } = require('worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  const bytes = new Uint8Array([1, 2, 3]);
  port1.postMessage(bytes, [bytes.buffer]);
  console.log('left here', bytes.length);
  new Worker(__filename, { workerData: port2, transferList: [port2] });
  port1.onmessage = ({ data }) => console.log('got', data);
  port1.on('close', () => console.log('closed'));
} else {
  workerData.postMessage(receiveMessageOnPort(workerData));
  workerData.postMessage(receiveMessageOnPort(workerData));
}
