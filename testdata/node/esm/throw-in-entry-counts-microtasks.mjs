// The loader's own microtasks carry the entry's error to uncaughtException.
process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
process.on('exit', (code) => console.log('exit', code));
const count = (n) => n <= 7 && queueMicrotask(() => (console.log(n), count(n + 1)));
count(1);
process.nextTick(() => console.log('tick'));
throw new Error('thrown');
