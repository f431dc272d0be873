// Which faults of a sync iterator make yield* and for await close it, and how each is worded.
const fail = () => {
  throw 'thrown';
};
process.on('unhandledRejection', () => {});
const results = {
  throws: fail,
  primitive: () => 1,
  'done throws': () => Object.defineProperty({}, 'done', { get: fail }),
  'value throws': () => Object.defineProperty({}, 'value', { get: fail }),
  'last value throws': () => Object.defineProperty({ done: true }, 'value', { get: fail }),
  'value rejects': () => ({ value: Promise.reject('rejected') }),
  'last value rejects': () => ({ done: true, value: Promise.reject('rejected') }),
  fine: () => ({}),
};
const iterable = (methods) => ({ [Symbol.iterator]: () => ({ next: () => ({}), return: close, ...methods }) });
const close = () => (console.log('  closed'), {});
const report = (promise) => promise.then((result) => console.log(' ', result), (error) => console.log(' ', String(error)));
async function delegate(method, methods) {
  const outer = (async function* () {
    yield* iterable(methods);
  })();
  if (method !== 'next') await outer.next();
  await report(outer[method]('sent'));
}
async function loop(methods) {
  for await (const _ of iterable(methods)) break;
}
(async () => {
  for (const [name, result] of Object.entries(results)) {
    console.log(name);
    for (const method of ['next', 'throw', 'return']) await delegate(method, { [method]: result });
    await delegate('throw', { return: result });
    await report(loop({ next: result }));
    await report(loop({ return: result }));
  }
})();
