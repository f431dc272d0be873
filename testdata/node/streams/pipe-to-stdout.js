// Piping to process.stdout leaves it open.
const { Readable, Transform } = require('node:stream');
const upper = new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()) });
Readable.from(['a\n', 'b\n']).pipe(upper).on('end', () => console.log('end')).pipe(process.stdout);
console.log('sync');
