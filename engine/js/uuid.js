'use strict';
// A random UUID, with the version and the variant of RFC 9562.

const { randomByte } = require('engine/made-up');

const digit = (place) => (place === 'y' ? 8 + (randomByte() >> 6) : randomByte() >> 4).toString(16);

exports.randomUUID = () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
