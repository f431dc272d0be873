// scheduler.yield inherits a priority across microtasks and awaits, but not into a timer's callback.
const race = (name) => {
  scheduler.postTask(() => console.log('peer of', name));
  return scheduler.yield().then(() => console.log(name));
};
scheduler.postTask(async () => {
  await race('task');
  await new Promise((resolve) => queueMicrotask(() => resolve(race('microtask'))));
  await new Promise((resolve) => setTimeout(() => resolve(race('timer')), 5));
  await race('after the timer');
  requestIdleCallback(() => race('idle callback'));
}, { priority: 'background' });
