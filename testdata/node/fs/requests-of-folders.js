// Listing and removing a tree take a request for each step of the longest path through it.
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

fs.mkdirSync(at('tree/a/b'), { recursive: true });
fs.mkdirSync(at('tree/c'));
fs.mkdirSync(at('flat'));
fs.writeFileSync(at('flat/file'), '');
fs.writeFileSync(at('file'), '');
const recursive = true;
(async () => {
  await countTurns('stat', (done) => fs.stat(at('file'), done));
  await countTurns('mkdir', (done) => fs.mkdir(at('flat'), done));
  await countTurns('readdir', (done) => fs.readdir(at('tree'), { recursive }, done));
  await countTurns('promised readdir', (done) => fs.promises.readdir(at('tree'), { recursive }).then(done));
  await countTurns('truncate', (done) => fs.truncate(at('file'), 3, done));
  await countTurns('rm file', (done) => fs.rm(at('file'), done));
  await countTurns('rm missing', (done) => fs.rm(at('file'), done));
  await countTurns('rm with force', (done) => fs.rm(at('file'), { force: true }, done));
  await countTurns('rm folder', (done) => fs.rm(at('flat'), done));
  await countTurns('rm tree', (done) => fs.rm(at('flat'), { recursive }, done));
})();
