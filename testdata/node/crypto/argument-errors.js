// The wording of crypto's errors.
const crypto = require('crypto');
const finished = crypto.createHash('md5');
finished.digest();
const attempts = [
  () => crypto.createHash('klingon'),
  () => crypto.createHash(),
  () => crypto.createHmac('klingon', 'key'),
  () => crypto.createHmac('sha1'),
  () => crypto.createHash('md5').update(1),
  () => finished.digest(),
  () => finished.update('a'),
  () => crypto.pbkdf2('a', 'b', 1, 4, 'sha1'),
  () => crypto.pbkdf2('a', 'b', 1, 4, () => {}),
  () => crypto.pbkdf2Sync('a', 'b', 1, 4, 'klingon'),
  () => crypto.pbkdf2Sync(1, 'b', 1, 4, 'sha1'),
  () => crypto.pbkdf2Sync('a', 'b', '1', 4, 'sha1'),
  () => crypto.scrypt('a', 'b', 4),
  () => crypto.randomBytes(-1),
  () => crypto.randomBytes(1, 2),
  () => crypto.randomFillSync('a'),
  () => crypto.randomFillSync(Buffer.alloc(2), 1, 2),
  () => crypto.timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)),
  () => crypto.timingSafeEqual('a', 'b'),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
