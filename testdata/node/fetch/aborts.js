// An abort rejects in microtasks, whether the response has come or not.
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
  let controller = new AbortController();
  let promise = fetch(url, { signal: controller.signal });
  controller.abort();
  await count('before the response', promise);
  
  controller = new AbortController();
  let response = await fetch(url, { signal: controller.signal });
  controller.abort();
  await count('before the read', response.json());
  
  controller = new AbortController();
  response = await fetch(url, { signal: controller.signal });
  promise = response.json();
  controller.abort();
  await count('during the read', promise);
})();
