// From Node 20, each part of a Blob costs two microtasks.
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
  for (const parts of [[], ['a'], ['a', 'b', 'c'], [new Blob(['a', 'b']), '']]) {
    await count(`text of ${parts.length}`, new Blob(parts).text());
    await count(`buffer of ${parts.length}`, new Blob(parts).arrayBuffer());
  }
  await count('slice', new Blob(['ab', 'cd', 'ef']).slice(1, 3).text());
})();
