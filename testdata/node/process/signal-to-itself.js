const keep = setInterval(() => {}, 1000);
process.on('SIGUSR2', (...args) => {
  console.log('got', ...args);
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate after the signal'));
});
process.once('SIGTERM', (name) => {
  console.log('got', name);
  clearInterval(keep);
});
console.log(process.kill(process.pid, 0), process.kill(process.pid, 'SIGUSR2'));
setTimeout(() => process.kill(process.pid), 100);
try {
  process.kill(process.pid, 'SIGNONE');
} catch (error) {
  console.log(error.code);
}
