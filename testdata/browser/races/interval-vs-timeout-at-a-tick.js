// Chromium keeps an interval on its grid, so the last tick is in time; in Firefox the ticks drift.
setTimeout(() => {
  const id = setInterval(() => console.log('tick'), 80);
  setTimeout(() => clearInterval(id), 240);
}, 100);
