'use strict';
// The read-only objects that observers report. A length that is NaN would need real layout, and refuses when read.

const { refuse } = require('engine/runtime');
const { defineGetters, defineInterface, internalSlots } = require('engine/web-interface');

function defineReading(name, fields) {
  const slots = internalSlots(name);
  const Reading = {
    [name]: class {
      constructor() {
        throw require('host/errors').illegalConstructor();
      }
    },
  }[name];
  const known = (value, field) => (Number.isNaN(value) ? refuse(`layout, which ${name}.${field} needs here`) : value);
  for (const field of fields) defineGetters(Reading, { [field]: (reading) => known(slots.of(reading)[field], field) });
  defineInterface(Reading, (reading) => Object.fromEntries(fields.map((field) => [field, reading[field]])));
  function create(values) {
    const reading = Object.create(Reading.prototype);
    slots.attach(reading, values);
    return reading;
  }
  return [Reading, create];
}

const RECT_FIELDS = ['x', 'y', 'width', 'height', 'top', 'right', 'bottom', 'left'];
const [Rect, createRect] = defineReading('DOMRectReadOnly', RECT_FIELDS);

Rect.prototype.toJSON = function toJSON() {
  return Object.fromEntries(RECT_FIELDS.map((field) => [field, this[field]]));
};

const rect = (x, y, width, height) =>
  createRect({ x, y, width, height, top: y, right: x + width, bottom: y + height, left: x });

module.exports = { defineReading, rect };
