function sloppy() {}
sloppy.own = sloppy[1] = 1;
sloppy.prototype.method = function () { 'use strict'; };
class WithStatics { static field = 1; static method() {} }
for (const each of [sloppy, sloppy.prototype.method, WithStatics, () => {}, function* () {}, async function () {}, async function* () {}, sloppy.bind()]) {
  console.log(Object.getOwnPropertyNames(each).join(), Reflect.ownKeys(each).length, Object.keys(Object.getOwnPropertyDescriptors(each)).join());
}
