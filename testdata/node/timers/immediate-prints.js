// The fields of an Immediate, without the ids, which differ from version to version.
const text = require('util').inspect(setImmediate(function named() {}, 1));
console.log(text.split('\n').filter((line) => /^Immediate|  _/.test(line)).join('\n'));
