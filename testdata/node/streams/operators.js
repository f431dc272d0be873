// Operators pull one value at a time through their stages.
require('node:stream').Readable.from([1, 2, 3, 4]).map(async (n) => (console.log('map', n), n * 2)).filter((n) => n > 2).take(2).toArray().then(console.log);
