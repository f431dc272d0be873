// A FileHandle keeps a position, and closes only once its calls have ended.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/case-');
const at = (name) => folder + '/' + name;
process.on('exit', function remove(code, path = folder) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) remove(code, path + '/' + name);
  fs.rmdirSync(path);
});

(async () => {
  const handle = await fs.promises.open(at('a'), 'w+');
  console.log(await handle.write('hello'));
  await handle.appendFile(' world');
  console.log(await handle.read(Buffer.alloc(4), 0, 4, 1));
  console.log(await handle.read({ buffer: Buffer.alloc(2), position: 6 }));
  console.log((await handle.stat()).size, await handle.readFile('utf8'));
  await handle.truncate(4);
  handle.on('close', () => console.log('close event'));
  const pending = handle.sync().then(() => console.log('synced'));
  const closing = handle.close().then(() => console.log('closed'));
  console.log('still open', handle.fd > 0);
  await Promise.all([pending, closing]);
  await handle.stat().catch((error) => console.log(handle.fd, error.message, error.code, error.syscall));
  console.log(await handle.close(), await fs.promises.readFile(at('a'), 'utf8'));
  await fs.promises.writeFile(at('a'), ['a', Buffer.from('b')]);
  console.log(await fs.promises.readFile(at('a')));
  await fs.promises.rm(at('none')).catch((error) => console.log(error.code, error.syscall));
})();
