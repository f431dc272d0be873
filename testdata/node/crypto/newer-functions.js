// hkdf, Hash.copy and the random helpers that Node 10 lacks.
const crypto = require('crypto');
const first = crypto.createHash('sha-256').update('a');
const second = first.copy().update('b');
console.log(first.digest('hex'), second.digest('base64url'));
console.log(Buffer.from(crypto.hkdfSync('sha256', 'key', 'salt', 'info', 12)));
console.log(crypto.hash ? crypto.hash('sha1', 'a') : 'no hash');
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
console.log([...new Set(Array.from({ length: 500 }, () => crypto.randomInt(-1, 2)))].sort());
crypto.hkdf('sha512', '', '', '', 4, (error, key) => console.log(error, key instanceof ArrayBuffer, Buffer.from(key)));
