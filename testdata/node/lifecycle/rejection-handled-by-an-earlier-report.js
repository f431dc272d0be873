// A listener handles a promise that is later in the same batch.
const first = Promise.reject('a');
const second = Promise.reject('b');
process.on('unhandledRejection', (reason, promise) => {
  console.log('unhandled', reason, promise === first);
  second.catch(() => console.log('caught b'));
});
process.on('rejectionHandled', () => console.log('handled late'));
