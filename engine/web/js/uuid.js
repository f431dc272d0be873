'use strict';
// A random UUID, with the version and the variant of RFC 9562.

const { name, randomByte } = require('engine/made-up');

const digit = (place) => (place === 'y' ? 8 + (randomByte() >> 6) : randomByte() >> 4).toString(16);

exports.randomUUID = () => name('xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit));
