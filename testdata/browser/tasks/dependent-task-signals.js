const controller = new TaskController({ priority: 'background' });
const stopper = new AbortController();
const follower = TaskSignal.any([stopper.signal], { priority: controller.signal });
const second = TaskSignal.any([], { priority: follower });
const fixed = TaskSignal.any([controller.signal], { priority: 'user-visible' });
for (const [name, signal] of Object.entries({ second, follower, fixed, source: controller.signal })) {
  signal.onprioritychange = (event) => console.log(name, event.previousPriority, signal.priority, second.priority);
  scheduler.postTask(() => console.log('task of', name), { signal });
}
scheduler.postTask(async () => {
  controller.setPriority('user-blocking');
  await scheduler.yield();
  console.log('continues');
  scheduler.postTask(async () => {
    scheduler.postTask(() => console.log('user-visible'));
    const continuation = scheduler.yield();
    controller.setPriority('background');
    await continuation;
    console.log('continues in the background');
    const last = scheduler.yield();
    stopper.abort('stopped');
    await last;
  }, { signal: follower }).catch((reason) => console.log(reason, second.aborted));
}, { priority: 'user-blocking' });
