exports.a = 1;
exports['b c'] = /exports.inRegExp = '/;
module.exports.d = 'exports.inString = 1'; // exports.inComment = 1
if (false) exports.never = 1;
Object.defineProperty(exports, 'valued', { value: 1 });
Object.defineProperty(exports, 'got', { enumerable: true, get() { return module.id; } });
Object.defineProperty(exports, 'computed', { enumerable: true, get() { return 1 + 1; } });
