const fs = require('fs');
try {
  fs.mkdirSync('', { recursive: true });
} catch (error) {
  console.log(error.message);
}
fs.mkdir('', { recursive: true }, (error) => {
  console.log(error.message);
  fs.promises.stat('').catch((error) => console.log(error.message));
});
