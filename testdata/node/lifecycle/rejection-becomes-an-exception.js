// With no unhandledRejection listener, a reason that is no error is wrapped in one.
process.on('uncaughtException', (error, origin) => console.log(origin, error.name, error.code, error.message));
Promise.reject(42);
Promise.reject({ a: 1 });
Promise.reject(new RangeError('real'));
process.nextTick(() => console.log('tick'));
