// A call of fs.promises that makes no request rejects after a few microtasks, which depend on how deep the check is.
const fs = require('fs').promises;
const watch = (name, promise) => promise.catch((error) => console.log(name, error.code));
watch('appendFile', fs.appendFile({}, 'text'));
watch('writeFile', fs.writeFile({}, 'text'));
watch('readFile', fs.readFile({}));
watch('truncate', fs.truncate({}));
watch('encoding', fs.readFile(__filename, 'klingon'));
watch('stat', fs.stat({}));
watch('open', fs.open({}, 'r'));
let chain = Promise.resolve();
for (let i = 1; i <= 7; i++) chain = chain.then(() => console.log('microtask', i));
