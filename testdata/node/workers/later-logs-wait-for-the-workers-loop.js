// A worker's first log leaves at once. The second waits until the worker's own loop turns.
const { Worker, isMainThread, parentPort } = require('worker_threads');
const spin = (ms) => {
  for (const end = Date.now() + ms; Date.now() < end; );
};
if (isMainThread) {
  new Worker(__filename).on('message', (text) => console.log(text));
} else {
  console.log('first log');
  console.log('second log');
  spin(150);
  parentPort.postMessage('message');
  spin(150);
}
