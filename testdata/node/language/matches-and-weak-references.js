// A match prints its keys in V8's order, and leaves its groups on RegExp.
console.log('a1b2'.match(/(\w)(\d)/), 'a1b2'.match(/\d/g), [...'a1'.matchAll(/(?<digit>\d)/g)][0]);
console.log(/(y+)-(m+)/.test('x yy-mm z'), RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.leftContext);
console.log('a-b'.replace(/(\w)-(\w)/, () => RegExp.$2 + RegExp.$1), 'a, b'.split(/,\s*/), 'abc'.search(/c/));
const global = /a/g;
console.log(global.test('a'), global.lastIndex, global.test('a'));
const target = { a: 1 };
const reference = new WeakRef(target);
const registry = new FinalizationRegistry(() => {});
registry.register(target, 'held', reference);
console.log(reference, reference.deref() === target, String(reference), registry.unregister(reference));
