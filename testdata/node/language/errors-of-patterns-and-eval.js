// Errors from inside a pattern, from eval and from frozen arrays.
function attempt(body) {
  try {
    console.log(body());
  } catch (error) {
    console.log(String(error));
  }
}
attempt(() => { const { a: { b } } = {}; });
attempt(() => { const { a: { b }, c: { d } = { d: 2 } } = { a: { b: 1 } }; return b + d; });
attempt(() => { let b; ({ a: { b } } = { a: { b: 1 } }); return b; });
attempt(() => (({ a: { b } }, c) => b).length);
attempt(() => { const o = {}; const [a] = o.p; });
attempt(() => { const o = { p: 1 }; const [a] = o.p; });
attempt(() => eval('1 +'));
attempt(() => eval('let a; let a'));
attempt(() => Object.freeze([2, 1]).sort((a, b) => a - b));
attempt(() => Object.freeze([2, 1]).reverse());
attempt(() => { class A { #x; static set(o) { o.#x = 1; } } A.set({}); });
attempt(() => { 'use strict'; function f() {} f.name = 'g'; });
attempt(() => `a`());
attempt(() => (-12345678901234567890n).toLocaleString());
