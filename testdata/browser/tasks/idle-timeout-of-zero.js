// Against the standard: in Firefox a timeout of 0 is a timeout, and ranks with the timers.
setTimeout(() => {
  requestIdleCallback(({ didTimeout }) => console.log('idle', String(didTimeout)), { timeout: 0 });
  setTimeout(() => console.log('timeout'), 0);
}, 150);
