// A worker's script runs as a message, so there an immediate always precedes a zero timer.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  new Worker(__filename).on('message', (text) => console.log(text));
} else {
  setTimeout(() => parentPort.postMessage('timer'), 0);
  setImmediate(() => parentPort.postMessage('immediate'));
}
