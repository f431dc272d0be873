// require runs a file at once and once only; a cycle gets the exports as they are so far.
process.on('warning', (warning) => console.log(warning.message));
console.log(require.main === module, module.id, module.loaded, this === exports);
const a = require('./a');
console.log(a, a === require('./a.js'), module.children.length);
console.log(require('./data'), require('./folder'), require('./folder/'), require('./with-main'));
delete require.cache[require.resolve('./a')];
console.log(require('./a') === a);
for (const name of ['./nothing', './throws', './throws', '']) {
  try {
    require(name);
  } catch (error) {
    console.log(error.code, error.message.split('\n')[0]);
  }
}
setImmediate(() => console.log(module.loaded));
