const zlib = require('zlib');

zlib.gzip(Buffer.alloc(4e6), () => console.log('large'));
zlib.gzip('a', () => console.log('small'));
