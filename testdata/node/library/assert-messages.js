// A failed assertion explains itself in each version's words.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const assert = require('assert');
const count = (length) => Array.from({ length }, (_, i) => i);
show(() => assert.strictEqual(1, 2));
show(() => assert.strictEqual(0, -0));
show(() => assert.strictEqual('the first string', 'the first strong'));
show(() => assert.strictEqual({ a: 1 }, { a: 1 }));
show(() => assert.strictEqual(1, 2, 'my message'));
show(() => assert.deepStrictEqual(['a', 'b', 'c'], ['a', 'c', 'b']));
show(() => assert.deepStrictEqual({ a: 1, b: [2] }, { a: 1, b: [2, 3], c: null }));
show(() => assert.deepStrictEqual([...count(9), 'x', ...count(9)], [...count(9), 'y', ...count(9)]));
show(() => assert.strict.notEqual('same text', 'same text'));
show(() => assert.notDeepStrictEqual([1], [1]));
show(() => assert.deepEqual({ a: 1 }, { a: 2 }));
show(() => assert.equal(1, 2));
show(() => assert.notEqual(1, '1'));
show(() => assert.ok(0, new RangeError('my error')));
show(() => assert.fail());
show(() => assert.ifError(new Error('left over')));
try {
  assert.equal(1, 2);
} catch (error) {
  console.log(String(error), error instanceof assert.AssertionError, JSON.stringify(error));
}
