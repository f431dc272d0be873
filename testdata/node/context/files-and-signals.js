const { AsyncLocalStorage } = require('async_hooks');
const fs = require('fs');
const timers = require('timers/promises');
const als = new AsyncLocalStorage();
const show = (where) => console.log(where, als.getStore());
const step = (name, start) => new Promise((done) => als.run(name, () => start(() => done(show(name)))));

async function main() {
  await step('readFile', (done) => fs.readFile(__filename, done));
  await step('promises', (done) => fs.promises.readFile(__filename).then(done));
  await step('stream', (done) => {
    const stream = fs.createReadStream(__filename);
    als.run('listened', () => stream.on('data', () => show('data')).on('close', done));
  });
  await step('pbkdf2', (done) => require('crypto').pbkdf2('a', 'b', 1, 8, 'sha1', done));
  await step('sleep', (done) => timers.setTimeout(1).then(done));
  await step('stdout', (done) => process.stdout.write('', done));
  await step('abort', (done) => {
    const [signal, hold] = [AbortSignal.timeout(1), setTimeout(() => {}, 1000)];
    als.run('listened', () => (signal.onabort = () => done(clearTimeout(hold))));
  });
  let hold;
  for (const name of ['first', 'second']) {
    await step(`${name} signal`, (done) => {
      hold ??= setTimeout(() => {}, 1000);
      process.on('SIGUSR2', function listener() {
        done();
        als.enterWith('entered');
      });
      als.run('sent', () => process.kill(process.pid, 'SIGUSR2'));
    });
  }
  clearTimeout(hold);
}
main();
