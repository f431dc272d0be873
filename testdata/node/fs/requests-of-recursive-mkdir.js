// A recursive mkdir tries the deepest folder first, and each try is a request.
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

fs.writeFileSync(at('file'), '');
const recursive = true;
const tell = (done) => (error, first) => {
  console.log(String(error?.message ?? first).replaceAll(folder, ''));
  done(error);
};
(async () => {
  for (const path of ['a/b/c', 'a/b', 'file', 'file/a/b', 'd/e/', 'f/../g']) {
    await countTurns(path, (done) => fs.mkdir(at(path), { recursive }, tell(done)));
  }
  await countTurns('promised', (done) => fs.promises.mkdir(at('h/i'), { recursive }).then(done));
})();
