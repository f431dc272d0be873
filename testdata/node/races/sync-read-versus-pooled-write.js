// The pool works while the script goes on.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-sync-read-versus-pooled-write`;

fs.writeFileSync(file, 'old');
fs.writeFile(file, 'newer', () => fs.unlinkSync(file));
console.log(`[${fs.readFileSync(file, 'utf8')}]`);
