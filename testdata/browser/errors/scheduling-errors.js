// Each browser has its own words for a bad argument of the scheduler or of a signal.
const show = (error) => console.log(`${error.name}: ${error.message}`);
const attempt = (action) => { try { action()?.catch?.(show); } catch (error) { show(error); } };
const task = () => {};
attempt(() => new TaskController({ priority: 'x' }));
attempt(() => new TaskController().setPriority('x'));
const controller = new TaskController();
controller.signal.onprioritychange = () => attempt(() => controller.setPriority('user-blocking'));
controller.setPriority('background');
for (const args of [[], [-1], [NaN], ['1'], [1.5]]) attempt(() => AbortSignal.timeout(...args));
for (const args of [[], [1], [{}]]) attempt(() => scheduler.postTask(...args));
for (const options of [{ priority: 'x' }, { delay: -1 }, { delay: NaN }, { signal: 1 }, { signal: {} }, { signal: AbortSignal.abort() }]) {
  attempt(() => scheduler.postTask(task, options));
}
AbortSignal.timeout(1).onabort = ({ target }) => show(target.reason);
