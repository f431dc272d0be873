// A check and the write that follows it leave room for another check.
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/evloop-`);
const file = `${folder}/lock`;

let made = 0;
function create() {
  fs.access(file, (missing) => missing && fs.writeFile(file, '', () => made++));
}

create();
fs.stat(__filename, create);
process.on('exit', () => {
  console.log(made);
  fs.rmSync(folder, { recursive: true });
});
