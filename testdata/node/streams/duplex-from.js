const { Blob } = require('buffer');
const { Duplex, Readable, Writable, pipeline } = require('stream');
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

const sink = () => new Writable({ write(chunk, encoding, done) { console.log('sink', String(chunk)); queueMicrotask(done); } });

scenes.push(
  () => console.log(spy('iterable', Duplex.from(['a', 'b'])).constructor.name),
  () => spy('promise', Duplex.from(Promise.resolve('a'))),
  () => spy('rejected', Duplex.from(Promise.reject(Error('boom')))),
  () => spy('pair', Duplex.from({ readable: Readable.from(['a']), writable: sink() })).end('b'),
  () => spy('failing pair', Duplex.from({ readable: new Readable({ read() { this.destroy(Error('boom')); } }), writable: spy('w', sink()) })),
  () => spy('generator', Duplex.from(async function* (all) { yield* all; })).end('a'),
  () => spy('consumer', Duplex.from(async (all) => { for await (const x of all) console.log(x); })).end('a'),
  () => spy('early return', Duplex.from(async (all) => { for await (const x of all) return; })).write('a'),
  () => spy('destroyed', Duplex.from(async (all, { signal }) => {
    signal.onabort = () => console.log('abort', signal.reason.message);
    for await (const x of all) console.log(x);
    console.log('input is over');
  })).destroy(Error('boom')),
  () => pipeline(Promise.resolve('a'), sink(), (error) => console.log('pipeline', error)),
  () => {
    console.log(Duplex.from(new Blob(['a'])).writable);
    for (const body of [1, () => 1]) {
      try { Duplex.from(body); } catch (error) { console.log(error.message); }
    }
  },
);
