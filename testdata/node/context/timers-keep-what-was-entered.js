const { AsyncLocalStorage } = require('async_hooks');
const als = new AsyncLocalStorage();
const show = (where) => console.log(where, als.getStore());

let ticks = 0;
const interval = setInterval(() => {
  show('interval');
  als.enterWith(++ticks);
  if (ticks < 3) return;
  clearInterval(interval);
  refreshTimers();
}, 1);

function refreshTimers() {
  let runs = 0;
  const timer = als.run('set', () =>
    setTimeout(() => {
      show('timeout');
      als.enterWith('entered');
      if (++runs === 1) als.run('own callback', () => timer.refresh());
      else if (runs === 2) process.nextTick(() => als.run('finished', () => timer.refresh()));
    }, 1),
  );
  als.run('waiting', () => timer.refresh());
}
