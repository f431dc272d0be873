const { Readable } = require('stream');
function rulers(ticks) {
  console.log('tick', ticks);
  Promise.resolve().then(() => console.log('microtask', ticks));
  if (ticks > 1) process.nextTick(rulers, ticks - 1);
}
const scenes = [];
process.on('beforeExit', () => scenes.length > 0 && setImmediate(() => { scenes.shift()(); rulers(8); }));
function spy(name, stream) {
  for (const event of ['data', 'end', 'finish', 'close']) stream.on(event, (x) => console.log(name, event, String(x ?? '')));
  return stream.on('error', (error) => console.log(name, 'error', error.code ?? error.message));
}

const letters = () => Readable.from(['a', 'b', 'c']);
const watch = (name, promise) => promise.then((x) => console.log(name, x), (e) => console.log(name, e.name, e.cause));
const uses = {
  map: (signal, abort) => letters().map((x, given) => (abort(), console.log(given.signal.aborted), x), { signal }).toArray(),
  drop: (signal, abort) => letters().drop(1, { signal }).forEach(abort),
  take: (signal, abort) => letters().take(3, { signal }).forEach(abort),
  some: (signal, abort) => letters().some(abort, { signal }),
  reduce: (signal, abort) => letters().reduce((sum, x, given) => (abort(), console.log(given.signal.aborted)), '', { signal }),
  toArray: (signal, abort) => letters().map((x) => (abort(), x)).toArray({ signal }),
};
for (const [name, use] of Object.entries(uses)) {
  const controller = new AbortController();
  scenes.push(() => watch(name, use(controller.signal, () => controller.abort('why'))));
  scenes.push(() => watch(name + ' aborted', use(controller.signal, () => {})));
  console.log(Readable.prototype[name].name, Readable.prototype[name].length);
}
