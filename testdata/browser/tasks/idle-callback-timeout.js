// An idle callback whose timeout is over runs as a task, ahead of those that still wait.
requestIdleCallback((deadline) => console.log('patient', String(deadline.didTimeout)));
requestIdleCallback((deadline) => {
  console.log('impatient', String(deadline.didTimeout), deadline.timeRemaining());
}, { timeout: 10 });
cancelIdleCallback(requestIdleCallback(() => console.log('cancelled'), { timeout: 5 }));
for (const end = performance.now() + 40; performance.now() < end; );
