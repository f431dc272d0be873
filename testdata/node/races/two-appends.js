// Appends are whole, but in either order.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-two-appends`;

Promise.all([fs.promises.appendFile(file, 'a'), fs.promises.appendFile(file, 'b')]).then(() => {
  console.log(fs.readFileSync(file, 'utf8'));
  fs.unlinkSync(file);
});
