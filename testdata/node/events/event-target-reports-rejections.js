// A listener's throw is rethrown in a tick; a rejection, or a throw from handleEvent, waits for the microtasks first.
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const target = new EventTarget();
target.addEventListener('go', { handleEvent() { throw new Error('handleEvent'); } });
target.addEventListener('go', async () => { throw new Error('async function'); });
target.dispatchEvent(new Event('go'));
let ladder = Promise.resolve();
for (let i = 1; i <= 8; i++) ladder = ladder.then(() => console.log('microtask', i));
