const { Duplex, Readable, Writable, promises } = require('stream');
function attempt(name, work) {
  try {
    console.log(name, work());
  } catch (error) {
    console.log(name, error.name, error.code, error.message);
  }
}

const sink = () => new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done) });
const [source, first, second] = [new Readable({ read() {} }), sink(), sink()];
function show() {
  const [r, w] = [source._readableState, first._writableState];
  console.log(r.pipes.length, r.awaitDrainWriters === first, r.awaitDrainWriters?.size, r.resumeScheduled, r.readingMore);
  console.log(r.emittedReadable, r.readableListening, w.bufferedRequestCount, w.getBuffer().length, w.writable);
}
source.pipe(first);
source.push('ab');
show();
process.nextTick(() => {
  first.write('c');
  show();
  source.pipe(second);
  source.on('readable', () => {});
  show();
});

const held = new Readable({ read() {}, encoding: 'utf8' });
for (const chunk of ['a', 'bc', 'd']) held.push(chunk);
held.read(2);
if (parseInt(process.versions.node) >= 20) console.log(held.readableBuffer);

const ended = sink();
ended._writableState.ended = true;
console.log(ended.writable, ended.writableEnded);

for (const stream of [new Readable(), new Writable(), new Duplex()]) {
  for (const name of ['own', 'drain', 'end', 'error', 'close']) stream.on(name, () => {});
  console.log(stream.eventNames());
}
attempt('cleanup', () => promises.finished(sink(), { cleanup: 1 }));
attempt('alias', () => parseInt(process.versions.node) > 24 || require('_stream_writable') === Writable);
