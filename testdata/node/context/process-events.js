const { AsyncLocalStorage } = require('async_hooks');
const als = new AsyncLocalStorage();
const show = (where) => console.log(where, als.getStore());
const fail = (message) => () => {
  als.enterWith(`entered in ${message}`);
  throw new Error(message);
};

als.run('listened', () => {
  process.on('uncaughtException', (error) => show(`uncaught in ${error.message}`));
  process.once('unhandledRejection', () => show('unhandledRejection'));
  process.on('rejectionHandled', () => show('rejectionHandled'));
  process.on('warning', () => show('warning'));
  process.on('beforeExit', () => (show('beforeExit'), als.enterWith('beforeExit')));
  process.on('exit', () => show('exit'));
});
const rejectElsewhere = () => {
  let reject;
  const promise = als.run('made', () => new Promise((_, r) => (reject = r)));
  als.run('rejected', () => reject(new Error('rejection')));
  return promise;
};
let rejected;
const steps = [
  () => (rejected = rejectElsewhere()),
  () => als.run('handled', () => rejected.catch(() => {})),
  rejectElsewhere,
  () => als.run('warned', () => process.emitWarning('w')),
  () => als.run('immediate', () => setImmediate(fail('immediate'))),
  () => als.run('microtask', () => queueMicrotask(fail('microtask'))),
  () => als.run('timer', () => setTimeout(fail('timer'), 1)),
  () => setImmediate(() => als.run('run', fail('run'))),
];
steps.forEach((step, i) => setTimeout(step, 30 * i + 1));
als.enterWith('main');
