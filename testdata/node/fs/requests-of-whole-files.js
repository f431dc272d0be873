// How many pool requests reading and writing a file take, with a callback and with a promise.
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
        for (const end = Date.now() + 40; Date.now() < end; );
        setImmediate(turn);
      })();
    }),
  );
}

fs.writeFileSync(at('small'), 'text');
fs.writeFileSync(at('empty'), '');
fs.writeFileSync(at('medium'), Buffer.alloc(20000));
const calls = [
  ['readFile', 'small'],
  ['readFile', 'empty'],
  ['readFile', 'medium'],
  ['readFile', 'missing'],
  ['readFile', '.'],
  ['writeFile', 'new', 'text'],
  ['writeFile', 'new', ''],
  ['writeFile', 'missing/new', 'text'],
  ['appendFile', 'new', 'text'],
];
(async () => {
  for (const [name, file, ...rest] of calls) {
    await countTurns(`${name} ${file}`, (done) => fs[name](at(file), ...rest, done));
    await countTurns('  promised', (done) => fs.promises[name](at(file), ...rest).then(done, done));
  }
})();
