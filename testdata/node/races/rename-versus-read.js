// A rename replaces the file whole, so a reader sees one text or the other.
const fs = require('fs');
const file = `${require('os').tmpdir()}/evloop-rename-versus-read`;

fs.writeFileSync(file, 'old');
fs.writeFileSync(`${file}.next`, 'newer');
fs.rename(`${file}.next`, file, () => {});
fs.readFile(file, 'utf8', (error, text) => console.log(text));
process.on('exit', () => fs.unlinkSync(file));
