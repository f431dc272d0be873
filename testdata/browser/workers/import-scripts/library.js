var loads = (loads ?? 0) + 1;
queueMicrotask(() => postMessage('microtask of the library'));
