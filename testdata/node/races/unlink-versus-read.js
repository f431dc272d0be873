// The read fails if the name is gone before its first request.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-unlink-versus-read`;

fs.writeFileSync(file, 'text');
fs.unlink(file, () => {});
fs.readFile(file, 'utf8', (error, text) => console.log(error ? error.code : text));
