// AbortSignal.timeout fires like a timer, but does not keep the process alive.
const soon = AbortSignal.timeout(5);
soon.onabort = () => console.log('aborted', soon.reason.name, soon.reason.code, soon.reason.message);
AbortSignal.timeout(5000).onabort = () => console.log('never');
setTimeout(() => console.log('timer', soon.aborted), 100);
