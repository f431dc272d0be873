import { createReadStream, writeFileSync, unlinkSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { PassThrough } from 'node:stream';

async function count(label) {
  for (let i = 0; i < 8; i++) console.log(label, await i);
}

writeFileSync('lines.tmp', 'a,b\n1,2\n3,4');
const reader = createInterface({ input: createReadStream('lines.tmp'), crlfDelay: Infinity });
reader.once('line', () => count('first')).on('close', () => count('closed'));
for await (const line of reader) console.log(line);
console.log('read');
unlinkSync('lines.tmp');

try {
  for await (const line of createInterface({ input: createReadStream('missing.tmp') })) console.log(line);
} catch (error) {
  console.log(error.code);
}

const input = new PassThrough();
const asker = createInterface(input, process.stdout).on('close', () => console.log('closed'));
input.write('yes\n');
console.log(await asker.question('go on?\n'));
setImmediate(() => input.write('x\ny\nz\n'));
for await (const line of asker) if (line === 'y') break;
console.log('left', asker.closed);
