import { open, unlink } from 'node:fs/promises';

async function count(label) {
  for (let i = 0; i < 8; i++) console.log(label, await i);
}

function watch(name, handle, stream) {
  handle.on('close', () => console.log(name, 'handle closes'));
  for (const event of ['open', 'ready', 'finish', 'end', 'error']) stream.on(event, () => console.log(name, event));
  return new Promise((resolve) => stream.on('close', () => resolve(console.log(name, 'close', handle.fd, stream.fd))));
}

let handle = await open('handle.tmp', 'w');
const output = handle.createWriteStream();
output.write('one\n', () => count('written'));
output.write('two\n');
output.end('three');
await watch('output', handle, output);

handle = await open('handle.tmp');
const input = handle.createReadStream({ encoding: 'utf8', highWaterMark: 8 });
input.on('data', (text) => console.log(JSON.stringify(text)));
await watch('input', handle, input);

handle = await open('handle.tmp');
for await (const line of handle.readLines()) console.log(line);
await handle.close();
console.log(handle.fd);

handle = await open('handle.tmp');
const unread = watch('unread', handle, handle.createReadStream());
await handle.close();
console.log('closed by the snippet');
await unread;
await unlink('handle.tmp');
