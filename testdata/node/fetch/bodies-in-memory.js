// A body that is in memory takes microtasks only, and how many depends on the version.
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
  for (const method of ['text', 'json', 'arrayBuffer', 'blob']) await count(method, new Response('1')[method]());
  await count('no body', new Response().text());
  await count('empty', new Response('').text());
  await count('not JSON', new Response('<p>').json());
  await count('bytes', new Response(new Uint8Array([49])).text());
  await count('Response.json', Response.json({}).json());
  await count('request', new Request('http://localhost/', { method: 'POST', body: '1' }).text());
  const [old, oldEmpty] = [new Response('1'), new Response('')];
  await pause();
  await count('old', old.text());
  await count('old and empty', oldEmpty.text());
  await count('used', old.text());
})();
