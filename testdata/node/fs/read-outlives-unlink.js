// A file that readFile has opened can be read after its name has gone, and a write starts without the loop.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/case-');
const at = (name) => folder + '/' + name;
process.on('exit', function remove(code, path = folder) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) remove(code, path + '/' + name);
  fs.rmdirSync(path);
});

fs.writeFileSync(at('a'), 'text');
fs.readFile(at('a'), 'utf8', (error, text) => console.log(error, text));
fs.mkdir(at('made'), () => {});
for (const end = Date.now() + 50; Date.now() < end; );
fs.unlinkSync(at('a'));
console.log(fs.readdirSync(folder));
