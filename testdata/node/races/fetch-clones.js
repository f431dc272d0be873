// A clone shares its stream, which costs more microtasks. Node 18 goes through a port, and is not modelled.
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
  let response = new Response('1');
  await count('clone', response.clone().text());
  await count('original', response.text());
  response = new Response('1').clone();
  await pause();
  await count('old clone', response.text());
  response = await fetch('http://127.0.0.1:38517/');
  await count('fetched clone', response.clone().json());
  await count('fetched original', response.json());
  response = await fetch('http://127.0.0.1:38517/');
  await count('both', Promise.all([response.clone().json(), response.json()]));
  response = new Response('1');
  await count('both in memory', Promise.all([response.clone().json(), response.json()]));
})();
