const readline = require('readline');
const { PassThrough } = require('stream');

const input = new PassThrough();
const reader = readline.createInterface({ input, output: process.stdout, prompt: 'next\n' });
for (const event of ['line', 'pause', 'resume', 'close']) {
  reader.on(event, (...args) => {
    console.log(event, JSON.stringify(args));
    queueMicrotask(() => console.log('microtask after', event));
  });
}
reader.question('name?\n', (name) => {
  console.log('answer', name);
  reader.pause();
  reader.prompt();
});
reader.on('close', () => {
  for (const method of ['resume', 'question']) {
    try {
      reader[method]('late?\n', () => {});
    } catch (error) {
      console.log(method, error.code, error.message);
    }
  }
});
input.write('Ann\none\r');
input.write('\ntwo\rthr');
input.write(Buffer.from([0xc3]));
input.write(Buffer.from([0xa9, 0x0a, 0x0a]));
setImmediate(() => input.end('a\u2028b'));
console.log('script');
