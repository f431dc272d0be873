// Signals from AbortSignal.any fire after their source; which comes first, and what the source sees, depend on the version.
const controller = new AbortController();
const first = AbortSignal.any([controller.signal]);
const second = AbortSignal.any([first, new AbortController().signal]);
second.addEventListener('abort', () => console.log('second', first.aborted));
first.addEventListener('abort', () => console.log('first', second.aborted));
controller.signal.onabort = () => console.log('replaced');
controller.signal.addEventListener('abort', () => console.log('listener', first.aborted, second.reason));
controller.signal.onabort = () => console.log('onabort keeps its place');
controller.abort('why');
controller.abort('ignored');
console.log(AbortSignal.any([second]).reason);
