// After a slow callback, Firefox counts an interval's next tick as due only from the callback's end.
let ticks = 0;
const id = setInterval(() => {
  console.log('tick', ++ticks);
  if (ticks === 2) return clearInterval(id);
  setTimeout(() => console.log('timeout'), 20);
  for (const end = performance.now() + 50; performance.now() < end; );
}, 10);
