// An interval whose callback throws is armed again, except in Node 10.
process.on('uncaughtException', (error) => console.log('caught', error.message));
let runs = 0;
const interval = setInterval(() => {
  process.nextTick(() => console.log('tick', runs));
  if (++runs === 3) clearInterval(interval);
  throw new Error(`run ${runs}`);
}, 20);
