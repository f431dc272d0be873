// A body from a socket waits for a nextTick, even when it has long arrived.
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
  const url = 'http://127.0.0.1:38517/';
  await count('at once', (await fetch(url)).json());
  const response = await fetch(url);
  await pause();
  await count('later', response.json());
  await count('HEAD', (await fetch(url, { method: 'HEAD' })).text());
})();
