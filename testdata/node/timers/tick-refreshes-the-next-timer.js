// The next timer of a list is chosen before the drain, so a tick's refresh() does not hold it back.
setTimeout(() => {
  console.log('a');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => b.refresh());
}, 30);
const b = setTimeout(() => console.log('b'), 30);
spin(50);

function spin(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}
