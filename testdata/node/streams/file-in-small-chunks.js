// start, end and highWaterMark decide the chunks.
const stream = require('node:fs').createReadStream(__filename, { start: 3, end: 20, highWaterMark: 8, encoding: 'utf8' });
(async () => { for await (const chunk of stream) console.log([chunk]); console.log(stream.bytesRead); })();
