// Writes before the file is open go out together.
const out = require('node:fs').createWriteStream(require('node:os').devNull);
for (const name of ['open', 'ready', 'finish', 'close']) out.on(name, () => console.log(name));
out.write('a', () => console.log('written', out.bytesWritten));
out.end('b', () => console.log('ended'));
