const crypto = require('crypto');
const { Readable } = require('stream');
const { pipeline } = require('stream/promises');

(async () => {
  const hash = crypto.createHash('sha256').update('a');
  await pipeline(Readable.from(['b', 'c']), hash);
  console.log(hash.digest('hex'), hash instanceof crypto.Hash, hash.constructor.name);

  const hmac = crypto.createHmac('md5', 'key');
  hmac.on('readable', () => console.log('readable', hmac.read()));
  for (const event of ['finish', 'end', 'close']) hmac.on(event, () => console.log(event));
  hmac.write('6162', 'hex');
  hmac.end();
  process.nextTick(() => console.log('tick'));

  const piped = Readable.from(['x']).pipe(crypto.createHash('md5')).setEncoding('hex');
  for await (const text of piped) console.log(text);

  const direct = crypto.createHash('sha1', { encoding: 'hex' });
  direct.end('y');
  console.log(direct.read());
})();
