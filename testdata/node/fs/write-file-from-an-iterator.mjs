import { appendFile, readFile, unlink, writeFile } from 'node:fs/promises';
import { Readable } from 'node:stream';

async function* parts(fails) {
  console.log('first part');
  yield 'a';
  console.log('second part');
  yield Buffer.from('b');
  if (fails) throw new Error('no third part');
}

const writing = writeFile('parts.tmp', parts(false));
console.log('called');
console.log(await writing);
await appendFile('parts.tmp', Readable.from(['c', 'd']));
await appendFile('parts.tmp', new Set(['e']));
console.log(await readFile('parts.tmp', 'utf8'));
await writeFile('parts.tmp', parts(true)).catch((error) => console.log(error.message));
console.log(await readFile('parts.tmp', 'utf8'));
await writeFile('missing/parts.tmp', parts(false)).catch((error) => console.log(error.code));
await unlink('parts.tmp');
