// Writes that are not awaited one by one go to different threads of the pool.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-writes-to-one-handle`;

(async () => {
  const handle = await fs.promises.open(file, 'w');
  await Promise.all(['a', 'b', 'c'].map((text) => handle.write(text)));
  await handle.close();
  console.log(fs.readFileSync(file, 'utf8'));
  fs.unlinkSync(file);
})();
