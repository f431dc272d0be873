// Imports that overlap wait for the same load, and the body runs once.
const first = import('./shared.mjs').then(() => console.log('first'));
await 0;
const second = import('./shared.mjs').then(() => console.log('second'));
const self = import('./main.mjs').then(() => console.log('the entry itself'));
import('node:path').then(() => console.log('built-in'));
await Promise.all([first, second]);
console.log('end');
