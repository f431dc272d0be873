// The first randomInt callback waits for the pool. Later ones are served from the same batch, in a tick.
const { randomInt } = require('crypto');
randomInt(1, (error, value) => {
  console.log('first', error, value);
  Promise.resolve().then(() => console.log('microtask'));
  randomInt(5, 6, (error, value) => console.log('third', value));
});
randomInt(1, () => console.log('second'));
Promise.resolve().then(() => console.log('main microtask'));
