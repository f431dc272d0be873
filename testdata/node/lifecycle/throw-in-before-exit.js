// A handled throw in beforeExit revives the loop with Node's own empty immediate.
let count = 0;
process.on('uncaughtException', (error) => console.log('caught', error.message));
process.on('beforeExit', () => {
  console.log('beforeExit', ++count);
  process.nextTick(() => console.log('tick', count));
  if (count === 1) throw new Error('once');
});
