// A fetch that needs no connection settles in microtasks.
// Prints how many microtasks pass before a promise settles, and whether a nextTick came first.
function count(name, promise) {
  let passed = 0;
  let stage = 'after';
  const spin = () => ++passed < 30 && queueMicrotask(spin);
  const report = (outcome) => console.log(name, stage, passed, outcome);
  promise.then(
    () => report('fulfilled'),
    (error) => report(`${error.name}: ${error.message}`),
  );
  queueMicrotask(spin);
  process.nextTick(() => {
    [stage, passed] = ['after a tick and', 0];
    queueMicrotask(spin);
  });
  return pause();
}
const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

(async () => {
  await pause();
  await count('relative', fetch('users.json'));
  await count('body on GET', fetch('data:,1', { body: '1' }));
  await count('aborted before', fetch('data:,1', { signal: AbortSignal.abort() }));
  await count('data', fetch('data:,1'));
  await count('bad data', fetch('data:1'));
  await count('unknown scheme', fetch('foo:bar'));
  await count('body of data', (await fetch('data:,1')).json());
  const url = URL.createObjectURL(new Blob(['1']));
  await count('blob', fetch(url));
  URL.revokeObjectURL(url);
  await count('revoked', fetch(url));
})();
