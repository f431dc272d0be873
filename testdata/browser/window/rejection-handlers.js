// The handler properties for rejections, one of them set by a computed name.
const promise = Promise.reject(new Error('no'));
window['on' + 'unhandled' + 'rejection'] = (event) => {
  console.log(event instanceof PromiseRejectionEvent, event.promise === promise, event.reason, event.cancelable);
  setTimeout(() => promise.catch(() => {}), 20);
};
onrejectionhandled = (event) => console.log(event.type, event.cancelable);
