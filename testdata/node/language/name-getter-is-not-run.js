// Scheduling a function does not read its name.
function task() {
  console.log('task');
}
Object.defineProperty(task, 'name', { get: () => (console.log('read'), process.nextTick(task), 'task') });
const heir = Object.setPrototypeOf(() => console.log('heir'), task);
delete heir.name;
for (const callback of [task, heir]) {
  process.nextTick(callback);
  queueMicrotask(callback);
  Promise.resolve().then(callback);
  setImmediate(callback);
}
