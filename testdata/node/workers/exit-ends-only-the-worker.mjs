// process.exit in a worker runs its exit listeners, skips finally, and leaves the process running.
import { once } from 'node:events';
import { Worker, isMainThread, parentPort } from 'node:worker_threads';
if (isMainThread) {
  const worker = new Worker(new URL(import.meta.url), { argv: [7], env: { WHO: 'me' } });
  worker.on('message', (text) => console.log(text));
  console.log('exit', await once(worker, 'exit'));
} else {
  process.on('exit', (code) => parentPort.postMessage(`leaving with ${code}`));
  await null;
  parentPort.postMessage([process.argv[2], process.env.WHO]);
  try {
    process.exit(300);
  } finally {
    parentPort.postMessage('finally');
  }
}
