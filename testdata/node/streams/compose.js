const { compose, PassThrough, Readable, Writable } = require('stream');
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

async function* shout(chunks) {
  for await (const chunk of chunks) yield String(chunk).toUpperCase();
}

scenes.push(
  () => spy('both', compose(new PassThrough(), shout, new PassThrough())).end('a'),
  () => spy('source', compose(['a', 'b'], shout)),
  () => spy('sink', compose(shout, async (all) => { for await (const x of all) console.log('got', x); })).end('a'),
  () => spy('closed', compose(['a'], new Writable({ write: (chunk, encoding, done) => done() }))),
  () => spy('failing', compose(new PassThrough(), async function* () { throw Error('boom'); })).end('a'),
  () => spy('destroyed', compose(spy('head', new PassThrough()), new PassThrough())).destroy(),
  () => console.log(spy('method', Readable.from(['a']).compose(shout)).constructor.name),
  () => spy('aborted', Readable.from(['a']).compose(shout, { signal: AbortSignal.abort() })),
  () => {
    for (const stages of [[], [new Writable(), shout], [shout, new Readable()]]) {
      try { compose(...stages); } catch (error) { console.log(error.code); }
    }
  },
);
