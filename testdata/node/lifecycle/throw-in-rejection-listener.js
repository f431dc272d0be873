// A throw in an unhandledRejection listener is an uncaught exception, and cuts the batch short.
process.on('uncaughtException', (error) => console.log('caught', error.message));
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  if (reason === 'a') throw new Error('listener');
});
Promise.reject('a');
Promise.reject('b');
setTimeout(() => console.log('timer'), 400);
