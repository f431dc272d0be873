// What the synchronous calls return.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/case-');
const at = (name) => folder + '/' + name;
process.on('exit', function remove(code, path = folder) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) remove(code, path + '/' + name);
  fs.rmdirSync(path);
});

const hide = (text) => text.split(folder).join('');
function show(name, attempt) {
  try {
    console.log(name, attempt());
  } catch (error) {
    console.log(name, error.name, hide(error.message), Object.keys(error).join());
  }
}

fs.writeFileSync(at('a'), 'héllo');
fs.appendFileSync(at('a'), Buffer.from(' world'));
show('text', () => fs.readFileSync(at('a'), 'utf8'));
show('bytes', () => fs.readFileSync(at('a')));
show('hex', () => fs.readFileSync(Buffer.from(at('a')), { encoding: 'hex' }));
show('own source', () => fs.readFileSync(__filename, 'utf8').slice(0, 7));
show('mkdir', () => hide(String(fs.mkdirSync(at('x/y/z/'), { recursive: true }))));
show('mkdir again', () => fs.mkdirSync(at('x/y'), { recursive: true }));
fs.copyFileSync(at('a'), at('x/copy'));
fs.renameSync(at('x'), at('moved'));
fs.symlinkSync('moved/y', at('link'));
show('list', () => fs.readdirSync(folder));
show('kinds', () => fs.readdirSync(folder, { withFileTypes: true }).map((e) => +e.isFile() + 2 * e.isDirectory()));
show('entry', () => Object.keys(fs.readdirSync(folder, { withFileTypes: true })[0]));
show('through a link', () => fs.readFileSync(at('link/../copy'), 'utf8'));
show('link', () => [fs.readlinkSync(at('link')), fs.lstatSync(at('link')).isSymbolicLink()]);
show('realpath', () => [fs.realpathSync, fs.realpathSync.native].map((find) => hide(find(at('link/z')))));
show('stats', () => Object.keys(fs.statSync(at('a'))).sort().join());
show('size', () => [fs.statSync(at('a')).size, fs.statSync(at('a')).mtime instanceof Date]);
show('no entry', () => fs.statSync(at('none'), { throwIfNoEntry: false }));
show('exists', () => [at('a'), at('none'), 5, '', '/path/to/file'].map(fs.existsSync));
fs.writeFileSync('/dev/null', 'gone');
show('null device', () => fs.readFileSync('/dev/null').length);

const fd = fs.openSync(at('b'), 'w+');
const buffer = Buffer.alloc(8, '.');
show('write', () => [fs.writeSync(fd, 'abc'), fs.writeSync(fd, Buffer.from('0123'), 1, 2), fs.writeSync(fd, 'Z', 0)]);
fs.unlinkSync(at('b'));
show('read', () => [fs.readSync(fd, buffer, 1, 7, 0), buffer.toString(), fs.readSync(fd, buffer, 0, 8, null)]);
fs.ftruncateSync(fd, 2);
show('cut', () => fs.fstatSync(fd).size);
fs.closeSync(fd);
fs.writeSync(1, 'straight to stdout\n');
