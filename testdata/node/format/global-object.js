// A sloppy function's this is the global object, which shows the host's enumerable globals and then the snippet's.
var local = 1;
leaked = 2;
function show() {
  console.log(this);
}
show();
console.log({ deep: { deeper: { globalThis } } }, String(globalThis));
const { promisify } = require('util');
console.log(setTimeout[promisify.custom] === require('timers/promises').setTimeout, promisify(setImmediate).name);
