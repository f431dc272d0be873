// Hashes and derived keys have their real values.
const crypto = require('crypto');
const names = 'md5 sha1 sha224 SHA256 sha384 RSA-SHA512 sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 sha3-512';
for (const name of names.split(' ')) {
  console.log(name, crypto.createHash(name).update('é').update('00ff', 'hex').digest('base64'));
  console.log(crypto.createHmac(name, Buffer.from('key')).update(new Uint16Array([1, 2])).digest('hex'));
  console.log(crypto.pbkdf2Sync('secret', 'salt', 10, 40, name).toString('hex'));
}
console.log(crypto.createHash('md5').digest());
console.log(crypto.scryptSync('secret', 'salt', 16, { N: 64, blockSize: 2, p: 3 }));
console.log(crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('a')), crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('b')));
crypto.scrypt('', '', 8, (error, key) => {
  console.log(error, key);
  crypto.pbkdf2('', '', 1000, 8, 'sha512', console.log);
});
