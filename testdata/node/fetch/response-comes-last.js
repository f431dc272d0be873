// The request goes out only once the loop runs, so even a long script does not let the response overtake an immediate.
fetch('http://127.0.0.1:38517/users').then(async (response) => {
  console.log('response', response.status, response.ok, response.url);
  await response.json();
  console.log('body');
});
setTimeout(() => console.log('timeout'), 0);
Promise.resolve().then(() => console.log('microtask'));
const end = Date.now() + 100;
while (Date.now() < end);
setImmediate(() => console.log('immediate'));
console.log('script');
