console.log('quick');
queueMicrotask(() => console.log('microtask'));
