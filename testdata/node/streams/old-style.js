const { Readable, Stream, Writable } = require('stream');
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

const old = () => Object.assign(new Stream(), { readable: true, pause: () => console.log('pause'), resume: () => console.log('resume') });
const sink = () => new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => process.nextTick(done) });

for (const last of ['end', 'close']) {
  scenes.push(() => {
    const source = old();
    source.pipe(spy('sink', sink()));
    source.emit('data', 'ab');
    setImmediate(() => console.log(source.emit(last), source.eventNames()));
  });
  scenes.push(() => {
    const source = old();
    spy('wrapped', Readable.wrap(source, { highWaterMark: 1 }));
    source.emit('data', 'ab');
    setImmediate(() => source.emit(last));
  });
}
scenes.push(() => Readable.from(['a']).pipe(Object.assign(spy('lacks prependListener', sink()), { prependListener: undefined })));
