console.log('last');
queueMicrotask(() => console.log('last microtask'));
