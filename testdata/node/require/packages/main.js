// A manifest's exports choose a file by subpath and by condition.
const names = ['plain', 'plain/other.js', 'mapped', 'mapped/parts/one', 'mapped/parts/secret', 'mapped/required.js', '#own', 'self'];
(async () => {
  for (const name of names) {
    try {
      console.log('require', name, require(name));
    } catch (error) {
      console.log('require', name, error.code);
    }
    console.log('import', name, await import(name).then((module) => module.default, (error) => error.code));
  }
})();
