// assert.rejects and doesNotReject await through a second async function, so they settle two awaits after the promise.
const assert = require('assert');
assert.rejects(Promise.reject(new Error('no'))).then(() => console.log('rejects'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
assert.doesNotReject(Promise.resolve()).then(() => console.log('doesNotReject'));
assert.rejects(() => { throw new Error('thrown at once'); }).catch((error) => console.log(error.message));
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
