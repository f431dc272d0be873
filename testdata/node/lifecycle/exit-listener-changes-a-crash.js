// An exit listener can change the status of a crash.
process.on('exit', (code) => {
  console.log('exit', code, process.exitCode);
  process.exitCode = 260;
});
process.exitCode = 5;
setTimeout(() => null.x, 1);
