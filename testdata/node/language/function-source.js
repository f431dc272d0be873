// Functions keep their source text, names and lengths, and built-ins show none.
async function declared(a, b = 1) { await a; }
const arrow = async (x) => x;
const object = { async method() {}, async *items() {} };
class Class { static async make() {} }
for (const f of [declared, arrow, object.method, object.items, Class.make, Class, (a) => a.b, async function* named() {}]) {
  console.log(String(f), '|', f.name, f.length, f.constructor.name, 'prototype' in f);
}
for (const f of [Promise, Error, TypeError, Function, Array, Promise.resolve, Promise.prototype.then, declared.bind(null)]) {
  console.log(`${f}`);
}
console.log(String(arrow.constructor), String(Function.prototype.toString), Function.prototype.toString.call(Error));
new Promise((resolve) => console.log(String(resolve), resolve));
console.log(Promise, Error, [].constructor, (() => {}).constructor === Function, Object.constructor === Function);
console.log(Function.__proto__ === Function.prototype, Function instanceof Object, Object instanceof Function);
console.log(String(new Function('a', 'b', 'return a + b')));
console.log(Object.prototype.toString.call(arrow), Object.prototype.toString.call(object.items()));
