// A warning is emitted from a tick.
process.on('warning', ({ name, message, code, detail }) => console.log(name, message, code, detail));
Promise.resolve().then(() => console.log('microtask'));
process.nextTick(() => console.log('tick before'));
process.emitWarning('plain');
process.emitWarning('typed', 'CustomWarning', 'W1');
process.emitWarning('options', { code: 'W2', detail: 'more' });
process.emitWarning(new RangeError('error'));
process.nextTick(() => console.log('tick after'));
process.noDeprecation = true;
process.emitWarning('silenced', 'DeprecationWarning');
try {
  process.emitWarning(1);
} catch (error) {
  console.log(error.code, error.message);
}
