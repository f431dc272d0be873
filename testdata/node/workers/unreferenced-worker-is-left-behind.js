// An unreferenced worker does not keep the process.
const { Worker } = require('worker_threads');
new Worker('setInterval(() => {}, 1000)', { eval: true }).unref();
process.on('exit', () => console.log('process exit'));
console.log('main ends');
