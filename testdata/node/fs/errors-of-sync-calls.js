// The wording and the properties of errors.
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

fs.writeFileSync(at('file'), 'text');
fs.mkdirSync(at('full/inner'), { recursive: true });
fs.symlinkSync('loop', at('loop'));
show('placeholder', () => fs.readFileSync('/path/to/file'));
show('relative', () => fs.readFileSync('no-such-file.txt'));
show('empty path', () => fs.readFileSync(''));
show('read a folder', () => fs.readFileSync(folder));
show('write a folder', () => fs.writeFileSync(folder, ''));
show('under a file', () => fs.statSync(at('file/x')));
show('trailing slash', () => fs.statSync(at('file/')));
show('loop', () => fs.statSync(at('loop')));
show('exclusive', () => fs.writeFileSync(at('file'), '', { flag: 'wx' }));
show('read only', () => fs.writeFileSync(at('file'), Buffer.from('a'), { flag: 'r' }));
show('mkdir', () => fs.mkdirSync(at('file')));
show('mkdir under a file', () => fs.mkdirSync(at('file/a/b'), { recursive: true }));
show('rmdir', () => fs.rmdirSync(at('full')));
show('rmdir a file', () => fs.rmdirSync(at('file')));
show('unlink', () => fs.unlinkSync(at('full')));
show('readdir', () => fs.readdirSync(at('file')));
show('rename', () => fs.renameSync(at('none'), at('other')));
show('rename into itself', () => fs.renameSync(at('full'), at('full/inner/x')));
show('rename onto a folder', () => fs.renameSync(at('file'), at('full')));
show('copy', () => fs.copyFileSync(at('file'), at('loop'), fs.constants.COPYFILE_EXCL));
show('realpath', () => fs.realpathSync(at('none/x')));
show('close', () => fs.closeSync(999));
show('no path', () => fs.readFileSync());
show('null byte', () => fs.readFileSync('a\0'));
show('encoding', () => fs.readFileSync(at('file'), 'klingon'));
show('flags', () => fs.openSync(at('file'), 'rw'));
show('number as data', () => fs.writeFileSync(at('file'), 5));
show('no callback', () => fs.readFile(at('file')));
show('encoding as callback', () => fs.readFile(at('file'), 'utf8'));
show('write without callback', () => fs.writeFile(at('file'), 'text'));
show('unlink without callback', () => fs.unlink(at('file')));
