// writeFile empties the file before it writes, and readFile takes the size before it reads.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-read-during-write`;

fs.writeFileSync(file, 'old');
fs.writeFile(file, 'newer', () => {});
fs.readFile(file, 'utf8', (error, text) => console.log(`[${text}]`));
process.on('exit', () => fs.unlinkSync(file));
