// A worker's log and its messages travel on different ports, so either can come first.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  new Worker(__filename).on('message', (text) => console.log(text));
} else {
  parentPort.postMessage('message 1');
  console.log('log');
  parentPort.postMessage('message 2');
}
