// When the last immediate of a batch throws, the next batch runs in the same check phase.
process.on('uncaughtException', (error) => console.log('caught', error.message));
setImmediate(() => {
  setImmediate(() => console.log('next immediate'));
  setTimeout(() => console.log('overdue timer'), 1);
  process.nextTick(() => console.log('tick'));
  spin(10);
  throw new Error('last');
});

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
