// An abort rejects the promise before the abort event, up to the end of the callback's microtasks.
const watch = (name, promise) => promise.then((value) => console.log(name, value), (error) => console.log(name, error.name));
const [early, inside, inMicrotask] = [1, 2, 3].map(() => new TaskController());
early.signal.onabort = () => queueMicrotask(() => console.log('microtask of the abort listener'));
watch('early', scheduler.postTask(() => console.log('never'), { signal: early.signal }));
watch('delayed', scheduler.postTask(() => console.log('never'), { signal: early.signal, delay: 20 }));
watch('inside', scheduler.postTask(() => inside.abort(), { signal: inside.signal }));
watch('in a microtask', scheduler.postTask(() => queueMicrotask(() => inMicrotask.abort()), { signal: inMicrotask.signal }));
watch('already', scheduler.postTask(() => console.log('never'), { signal: AbortSignal.abort() }));
early.abort();
