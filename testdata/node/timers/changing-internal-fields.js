process.on('exit', () => console.log('exit'));
const first = setInterval(() => {
  console.log('first');
  first._onTimeout = () => {
    console.log('replaced');
    first._idleTimeout = -1;
    first.refresh();
    setImmediate(next);
  };
}, 1);

function next() {
  console.log(first._destroyed, first._idleTimeout);
  const second = setInterval(() => {
    second._onTimeout = null;
    clearInterval(second);
    console.log('emptied', second._destroyed, second.unref.call({}), second.hasRef());
    process.once('beforeExit', () => console.log(second._destroyed));
  }, 1);
}
