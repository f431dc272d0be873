// What each callback is given.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/case-');
const at = (name) => folder + '/' + name;
process.on('exit', function remove(code, path = folder) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) remove(code, path + '/' + name);
  fs.rmdirSync(path);
});

const { promisify } = require('util');
const call = (name, ...args) =>
  new Promise((resolve) => fs[name](...args, (...answer) => resolve(console.log(name, ...answer))));

(async () => {
  await call('readFile', 'no-such-file.txt');
  await call('writeFile', at('a'), '616263', 'hex');
  await call('appendFile', at('a'), 'd');
  await call('readFile', at('a'), 'utf8');
  await call('readFile', at('a'), null);
  await call('exists', at('a'));
  await call('exists', 5);
  await call('access', at('a'), fs.constants.R_OK);
  await call('copyFile', at('a'), at('b'));
  await call('rename', at('b'), at('c'));
  await call('mkdir', at('d'));
  await call('readdir', folder);
  await call('rmdir', at('d'));
  await call('unlink', at('c'));
  const fd = await promisify(fs.open)(at('a'), 'r+');
  await call('read', fd, Buffer.alloc(3), 1, 2, null);
  await call('read', fd, Buffer.alloc(1), 0, 0, null);
  await call('write', fd, 'X');
  console.log(await promisify(fs.read)(fd, Buffer.alloc(4), 0, 4, 0), await promisify(fs.exists)(at('c')));
  await call('fsync', fd);
  await call('close', fd);
  await call('close', fd);
})();
