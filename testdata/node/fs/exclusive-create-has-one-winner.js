// Whichever comes first, only one takes each lock.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-exclusive-create-has-one-winner`;

async function winners(take) {
  const results = await Promise.allSettled([take(), take()]);
  return results.filter(({ status }) => status === 'fulfilled').length;
}

(async () => {
  console.log(await winners(() => fs.promises.writeFile(file, '', { flag: 'wx' })));
  fs.unlinkSync(file);
  console.log(await winners(() => fs.promises.mkdir(file)));
  fs.rmdirSync(file);
})();
