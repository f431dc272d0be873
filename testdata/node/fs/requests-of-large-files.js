// A large file is read and written in chunks, and a signal cuts a call short.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/case-');
const at = (name) => folder + '/' + name;
process.on('exit', function remove(code, path = folder) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) remove(code, path + '/' + name);
  fs.rmdirSync(path);
});

// Each turn lasts long enough for the pool to finish, so an operation takes a turn for each request.
function countTurns(name, start) {
  return new Promise((resolve) =>
    setImmediate(() => {
      let turns = 0;
      let ending;
      start((error) => (ending = error instanceof Error ? error.code : 'ok'));
      (function turn() {
        if (ending) return resolve(console.log(name, ending, turns));
        turns++;
        for (const end = Date.now() + 25; Date.now() < end; );
        setImmediate(turn);
      })();
    }),
  );
}

const large = Buffer.alloc(1100 * 1024);
fs.writeFileSync(at('large'), large);
function abortedSoon() {
  const controller = new AbortController();
  process.nextTick(() => controller.abort());
  return { signal: controller.signal };
}
(async () => {
  await countTurns('read', (done) => fs.readFile(at('large'), done));
  await countTurns('promised read', (done) => fs.promises.readFile(at('large')).then(done));
  await countTurns('promised write', (done) => fs.promises.writeFile(at('large'), large).then(done));
  await countTurns('aborted before', (done) => fs.readFile(__filename, { signal: AbortSignal.abort() }, done));
  await countTurns('not aborted', (done) => fs.readFile(__filename, { signal: new AbortController().signal }, done));
  await countTurns('aborted read', (done) => fs.readFile(__filename, abortedSoon(), done));
  await countTurns('aborted promised read', (done) => fs.promises.readFile(__filename, abortedSoon()).catch(done));
  await countTurns('aborted write', (done) => fs.writeFile(at('new'), 'a', abortedSoon(), done));
  await countTurns('aborted promised write', (done) => fs.promises.writeFile(at('new'), 'a', abortedSoon()).catch(done));
})();
