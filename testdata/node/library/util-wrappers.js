// promisify, callbackify and deprecate keep the original's properties and warn as the version does.
const util = require('util');
process.on('warning', (warning) => console.log(warning.name, warning.code, warning.message));
function read(name, done) {
  done(null, this.prefix + name);
}
const custom = Object.assign(() => {}, { [util.promisify.custom]: read });
console.log(util.promisify(custom) === read, util.callbackify(function load(a) {}).name);
({ prefix: '#', read: util.promisify(function (done) { read.call(this, 'a', done); }) }).read().then(console.log);
util.promisify(async (done) => done())();
const old = util.deprecate(() => 'result', 'Use the new one.', 'OLD1');
console.log(old(), old(), util.deprecate(() => {}, 'Shares the code.', 'OLD1')());
console.log(util.isArray([]), util._extend({ a: 1 }, { b: 2, c: 3 }), util.debuglog('quiet')('nothing'));
const { types } = util;
console.log(types.isPromise({ then() {} }), types.isAsyncFunction(async () => {}), types.isTypedArray(Buffer.of()));
