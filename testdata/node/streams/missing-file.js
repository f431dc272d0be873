// A file stream reports a failed open as an event, and then closes.
require('node:fs').createReadStream('missing.txt').on('error', (e) => console.log(e.code)).on('close', () => console.log('close'));
