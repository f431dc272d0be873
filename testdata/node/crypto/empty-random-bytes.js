// Asking for no random bytes calls back at once, except in Node 10.
const crypto = require('crypto');
crypto.randomBytes(0, (error, bytes) => {
  console.log('empty', error, bytes.length);
  const target = Buffer.alloc(40);
  crypto.randomFill(target, 2, 36, (error, filled) => {
    console.log(error, filled === target, target[1], target[38], target.some(Boolean));
  });
});
console.log('end of script');
