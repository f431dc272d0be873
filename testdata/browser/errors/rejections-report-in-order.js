// One task reports them all, with microtasks in between, and skips a promise that is handled meanwhile.
const promises = ['a', 'b', 'c'].map((reason) => Promise.reject(reason));
addEventListener('unhandledrejection', ({ reason }) => {
  console.log('unhandled', reason);
  queueMicrotask(() => console.log('microtask after', reason));
  if (reason === 'a') promises[1].catch(() => console.log('caught b'));
});
