const { Worker, isMainThread } = require('worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename, { stdout: true });
  worker.on('exit', (code) => console.log('exit', code));
  // The worker cannot end until its output is asked for.
  setTimeout(() => {
    console.log('reading', worker.threadId);
    worker.stdout.on('data', (data) => console.log(JSON.stringify(`${data}`)));
    worker.stdout.on('end', () => console.log('end'));
  }, 600);
} else {
  for (const word of ['one', 'two', 'three']) console.log(word);
}
