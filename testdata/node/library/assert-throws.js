// assert.throws checks an error against a class, a pattern, a function or an object.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const assert = require('assert');
const fail = () => {
  throw Object.assign(new TypeError('wrong type'), { code: 'E1' });
};
for (const expected of [TypeError, RangeError, /type/, /range/, () => true, function isFine() {}]) {
  show(() => assert.throws(fail, expected));
}
show(() => assert.throws(fail, { code: 'E1', message: /wrong/ }));
show(() => assert.throws(fail, { code: 'E2', message: /wrong/ }));
show(() => assert.throws(fail, 'wrong type'));
show(() => assert.throws(() => {}, TypeError, 'my message'));
show(() => assert.doesNotThrow(fail));
show(() => assert.doesNotThrow(fail, RangeError));
