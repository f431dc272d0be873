// A check and the write that follows it leave room for another check.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-exists-then-create`;

let made = 0;
function create() {
  fs.access(file, (missing) => missing && fs.writeFile(file, '', () => made++));
}

create();
fs.stat(__filename, create);
process.on('exit', () => {
  console.log(made);
  fs.unlinkSync(file);
});
