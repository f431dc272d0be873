// A handler that comes after the report causes rejectionhandled, in a task of its own.
const promise = Promise.reject('reason');
addEventListener('unhandledrejection', (event) => {
  console.log(event.type, event.reason, String(event.promise === promise), String(event.cancelable));
  setTimeout(() => promise.catch(() => console.log('caught')), 0);
});
addEventListener('rejectionhandled', (event) => console.log(event.type, event.reason, String(event.cancelable)));
