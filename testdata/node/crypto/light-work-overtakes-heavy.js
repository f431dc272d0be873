// Work in the pool takes time in proportion to its size, and synchronous work holds everything up.
const crypto = require('crypto');
crypto.pbkdf2('a', 'b', 300000, 64, 'sha512', () => {
  console.log('heavy');
  const start = Date.now();
  crypto.scryptSync('a', 'b', 64);
  console.log('blocked', Date.now() - start > 5);
});
crypto.pbkdf2('a', 'b', 1, 64, 'sha512', () => console.log('light'));
