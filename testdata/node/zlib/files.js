const fs = require('fs');
const { buffer } = require('stream/consumers');
const { pipeline } = require('stream/promises');
const zlib = require('zlib');

(async () => {
  const packed = await pipeline(fs.createReadStream(__filename), zlib.createGzip(), buffer);
  console.log(zlib.gunzipSync(packed).equals(fs.readFileSync(__filename)));
})();
