// Chromium orders a timer of 32 ms or more as if it were 8 ms longer.
setTimeout(() => {
  setTimeout(() => console.log('32 ms'), 32);
  for (const end = performance.now() + 6; performance.now() < end; );
  setTimeout(() => console.log('30 ms, set 6 ms later'), 30);
}, 150);
