const tell = (name, load) =>
  Promise.resolve()
    .then(load)
    .then(
      (loaded) => console.log(name, Object.prototype.toString.call(loaded)),
      (error) => console.log(name, error.name, error.message),
    );
(async () => {
  await tell('required', () => require('./required.js'));
  await tell('imported', () => import('./imported.js'));
  await tell('sloppy', () => require('./sloppy.js'));
  await tell('.cjs', () => require('./named.cjs'));
})();
