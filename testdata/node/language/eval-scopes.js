function attempt(body) {
  try {
    console.log(body());
  } catch (error) {
    console.log(String(error));
  }
}
attempt(function () { eval('var a = 1; function f() { return a + b } let b = 2'); return [a, f(), f.name, typeof b, delete a, typeof a]; });
attempt(function () { 'use strict'; return [eval('var a = 1; function f() { return a } f()'), typeof a, typeof f]; });
attempt(function () { eval('"use strict"; var a = 1'); return typeof a; });
attempt(function () { let a = 1; eval('eval("a++; var b = a")'); return [a, b]; });
attempt(function () { let a; eval('var a'); });
attempt(function () { let f = 1; eval('{ function f() {} }'); return f; });
attempt(function () { const a = 1; eval('a = 2'); });
attempt(function () { eval('early'); let early; });
attempt(function () { with ({ a: 1, m() { return this.a; } }) return eval('m()'); });
attempt(() => (function (a) { return eval('[this.b, (() => this.b)(), arguments[0], a]'); }).call({ b: 2 }, 1));
attempt(() => { const local = 1, other = eval; return [other('typeof local'), eval?.('typeof local'), eval('local', 2), other('this') === globalThis]; });
attempt(() => { (0, eval)('var made = 1; let kept = 2'); return [globalThis.made, typeof kept]; });
attempt(() => ((eval) => eval('1 + 1', 2))((...args) => args));
attempt(() => eval('const o = {}; o.a.b'));
attempt(() => eval('const o = {}; o.f()'));
attempt(() => eval('(function f() { f() })()'));
console.log(['1; var a', '"text"', 'if (0) 1', 'try { throw 1 } catch (e) {}', 'for (var i = 0; i < 500; i++) i * 2', 'async function f() {}', '', 5].map((code) => eval(code)));
console.log(eval('"\ud800"').length, eval('(a) => a /* kept */').toString(), eval.length, eval.name);

({ b: 'this', run() { (async () => { await null; console.log(eval('this.b')); })(); } }).run();
eval('(async () => { console.log("starts"); await null; console.log("resumes"); })()');
Promise.resolve().then(() => console.log('then'));
