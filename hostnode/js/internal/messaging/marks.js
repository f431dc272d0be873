'use strict';
// What markAsUntransferable and markAsUncloneable have marked. Buffer's pools are untransferable too.

const untransferable = new WeakSet();
const isObject = (value) => Object(value) === value;

module.exports = {
  isMarkedAsUntransferable: (value) => untransferable.has(value),
  markAsUntransferable(value) {
    if (isObject(value)) untransferable.add(value);
  },
  markAsUncloneable(value) {
    if (isObject(value)) require('engine/serialization').markedUncloneable.add(value);
  },
};
