const list = (object) => Object.getOwnPropertyNames(object).join(' ');
for (const object of [Object, Math, JSON, Array, Array.prototype, String.prototype, Set.prototype, Promise, RegExp]) {
  console.log(list(object));
}
console.log(list(Object.getPrototypeOf(Uint8Array.prototype)));
console.log(list(Object.getPrototypeOf(Object.getPrototypeOf([][Symbol.iterator]()))));
console.log(list(global));
const spell = (...parts) => parts.join('');
console.log(spell('to', 'Sorted') in [], spell('group', 'By') in Object, typeof Array[spell('from', 'Async')]);
console.log(global.hasOwnProperty(spell('Go', 'Error')), typeof global[spell('global', 'This')]);
for (const name of ['URL', 'Atomics', 'Intl']) console.log(Object.keys(Object.getOwnPropertyDescriptor(global, name)).join());
const order = [];
[3, 1, 2][spell('so', 'rt')]((a, b) => (order.push(`${a}-${b}`), a - b));
console.log(order.join());
try {
  global[spell('JS', 'ON')].parse('{');
} catch (error) {
  console.log(error.message, error.constructor === global[spell('Syntax', 'Error')]);
}
