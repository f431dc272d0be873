// setPriority moves the tasks that follow the signal, and its dependents, but no task with a priority of its own.
const controller = new TaskController({ priority: 'background' });
const { signal } = controller;
const dependent = TaskSignal.any([], { priority: signal });
signal.onprioritychange = (event) => console.log(event.previousPriority, 'to', signal.priority, dependent.priority);
dependent.onprioritychange = () => console.log('dependent', dependent.priority);
scheduler.postTask(() => console.log('plain'));
scheduler.postTask(() => console.log('fixed'), { signal, priority: 'background' });
scheduler.postTask(() => console.log('follows'), { signal });
scheduler.postTask(() => console.log('follows the dependent'), { signal: dependent });
controller.setPriority('user-blocking');
controller.setPriority('user-blocking');
