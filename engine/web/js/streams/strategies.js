'use strict';
// The two queuing strategies. https://streams.spec.whatwg.org/#qs

const { Slots, defineStreamClass, isObject, streamError } = require('engine/streams/interfaces');
const { defineGetters } = require('engine/web-interface');

const byLength = new Slots('ByteLengthQueuingStrategy');
const byCount = new Slots('CountQueuingStrategy');

function markOf(init, call) {
  if (!isObject(init)) throw streamError('notObject', call, 'init', init);
  const mark = init.highWaterMark;
  if (mark === undefined) throw streamError('missingMark', call);
  return +mark;
}

class ByteLengthQueuingStrategy {
  constructor(init) {
    byLength.attach(this, markOf(init, [byLength.name]));
  }
}

class CountQueuingStrategy {
  constructor(init) {
    byCount.attach(this, markOf(init, [byCount.name]));
  }
}

function define(Class, slots, { size }) {
  defineGetters(Class, {
    highWaterMark: (instance) => slots.of(instance, 'highWaterMark'),
    size(instance) {
      slots.of(instance, 'size');
      return size;
    },
  });
  defineStreamClass(Class, ({ highWaterMark }) => ({ highWaterMark }));
}

define(ByteLengthQueuingStrategy, byLength, { size: (chunk) => chunk.byteLength });
define(CountQueuingStrategy, byCount, { size: () => 1 });

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };
