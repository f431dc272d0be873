// The loop calls process.emit as it finds it, and the console calls stdout.write as it finds it.
const { nextTick, emit } = process;
process.nextTick = (callback) => nextTick(callback, 'wrapped');
process.nextTick(console.log);
process.nextTick = nextTick;
process.emit = function (event, ...args) {
  if (/exit/i.test(event)) console.log('emit', event);
  return emit.call(this, event, ...args);
};
const { write } = process.stdout;
process.stdout.write = (text, ...rest) => write.call(process.stdout, `> ${text}`, ...rest);
console.log('through write');
