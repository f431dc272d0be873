// With a signal, the promise of a timer settles several microtasks later, fulfilled or aborted.
const timers = require('timers/promises');
async function count(label) {
  for (let i = 1; i <= 9; i++) console.log(label, await i);
}
(async () => {
  const controller = new AbortController();
  const { signal } = controller;
  for (const options of [{}, { signal }]) {
    const resolved = timers.setImmediate('value', options);
    setImmediate(() => console.log('next immediate'));
    console.log(await resolved);
    await timers.setTimeout(5);
  }
  timers.setTimeout(1000, 'late', { signal }).catch((error) => console.log(error.name, error.code, error.cause));
  signal.addEventListener('abort', () => console.log('abort listener'));
  controller.abort('why');
  await count('aborting');
  timers.setImmediate(1, { signal }).catch((error) => console.log('already', error.message));
  await count('aborted');
})();
