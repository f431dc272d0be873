// Declarations in blocks, named function expressions, arguments and this, in sloppy code.
console.log(typeof early);
{
  console.log(typeof early);
  function early() {}
}
console.log(typeof early);
var a = 0;
if (true) {
  a = 1;
  function a() {}
  a = 21;
  console.log('inside', a);
}
console.log('outside', a);
if (false) {
  function never() {}
}
console.log(never);
{
  function twice() { return 1; }
  twice = 5;
  function twice() { return 2; }
  twice = 6;
}
console.log(twice);
var b = 10;
(function b() { b = 20; console.log(typeof b); })();
(function (x, y) { arguments[0] = 5; y = 6; console.log(x, arguments[1], arguments.length); })(1, 2);
(async function (x) { arguments[0] = 5; console.log(x, arguments.length); })(1, 2);
(function (x, y = () => x) { var x = 2; console.log(x, y()); })(1);
(function (f) { console.log(typeof f); function f() {} var f = 1; })(0);
console.log((function fact(n) { return n < 2 ? 1 : n * arguments.callee(n - 1); })(5));
var o = { n: 1 }, p = o;
o.x = o = { n: 2 };
console.log(o.x, p.x);
var holder = { name: 'holder', f() { return this.name; } };
console.log((holder.f)(), (0, holder.f)(), (holder.f = holder.f)(), (holder.f || 0)());
(function () { var x = (leaked = 3); })();
console.log(leaked, delete leaked, typeof leaked);
(function () { console.log(typeof this, this + 1); }).call(5);
(async function () { console.log(typeof this, this + 1); }).call(5);
(function (f) { arguments[0](); })(function () { console.log(this.length); }, 2, 3);
function Foo() { getName = () => 1; return this; }
Foo.getName = function () { return 2; };
Foo.prototype.getName = function () { return 3; };
console.log(new Foo().getName(), new Foo.getName(), new new Foo().getName());
switch (1) { case 1: function inCase() { return 'case'; } }
console.log(inCase());
try { throw 1; } catch (e) { var e = 2; console.log(e); }
console.log(e, (() => { try { return 1; } finally { return 2; } })());
const closures = [];
for (let i = 0, first = () => i; i < 2; i++) closures.push(() => i, first);
console.log(closures.map((f) => f()));
with ({ w: { v: 1 } }) console.log(w.v, eval('1; var z = 2; z + w.v'), z);
outer: for (const i of [1, 2]) for (;;) { if (i === 1) continue outer; break outer; }
console.log(010, 0b11, 08, '\101');
