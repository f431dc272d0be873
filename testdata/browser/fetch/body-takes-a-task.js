// Even a body that is in memory takes a task. Chromium queues it at once, and Firefox goes through another thread.
new Response('body').text().then((text) => console.log(text));
setTimeout(() => console.log('timeout'));
(async () => {
  for (let i = 0; i < 20; i++) await null;
  console.log('twenty microtasks later');
})();
