const show = (error) =>
  console.log(error.name, error.code, Object.keys(error), error.message.replaceAll(__dirname, '.'));
for (const load of [require, require.resolve]) {
  for (const name of ['absent', '@scope/absent', 'absent/file', 'split/absent']) {
    try {
      load(name);
    } catch (error) {
      show(error);
    }
  }
}
console.log(require('./inner'));

let microtasks = 0;
import('absent').catch(async (error) => {
  console.log('after', microtasks, 'microtasks');
  show(error);
  await import('@scope/absent/file').catch(show);
  await import('./importer.mjs').catch(show);
});
(async () => {
  while (microtasks < 40) await microtasks++;
})();
