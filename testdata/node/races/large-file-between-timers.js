// Reading and writing take time in proportion to the bytes.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/case-');
const data = Buffer.alloc(24 * 1024 * 1024);
setTimeout(() => console.log('A 12'), 12);
fs.writeFileSync(folder + '/file', data);
fs.readFileSync(folder + '/file');
setTimeout(() => console.log('B 1'), 1);
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
