// A pipeline of file streams calls back after both have closed.
const fs = require('node:fs');
const target = fs.createWriteStream(require('node:os').devNull).on('finish', () => console.log('finish'));
require('node:stream/promises').pipeline(fs.createReadStream(__filename), target).then(() => console.log('copied', target.closed));
