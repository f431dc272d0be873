// assert(value) quotes the call that failed.
const show = (fn) => {
  try {
    console.log(fn());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const assert = require('assert');
const list = [];
show(() => {
  assert(list.length > 0);
});
show(() => {
  assert.ok(list.includes(')'));
});
show(() => {
  assert(
    list.length > 0 &&
      list[0]
  );
});
show(() => assert.ok());
