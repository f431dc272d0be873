// Both may open the file before either writes, which leaves the tail of the longer text.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-two-writes-of-one-file`;

Promise.all([fs.promises.writeFile(file, 'long'), fs.promises.writeFile(file, 'x')]).then(() => {
  console.log(fs.readFileSync(file, 'utf8'));
  fs.unlinkSync(file);
});
