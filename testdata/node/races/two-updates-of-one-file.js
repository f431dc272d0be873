// Each update reads, changes and writes, so one can be lost.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-two-updates-of-one-file`;

async function add(letter) {
  await fs.promises.writeFile(file, (await fs.promises.readFile(file, 'utf8')) + letter);
}

fs.writeFileSync(file, '-');
Promise.all([add('a'), add('b')]).then(() => {
  console.log(fs.readFileSync(file, 'utf8'));
  fs.unlinkSync(file);
});
