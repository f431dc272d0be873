// Counts microtasks from the last mark. "later" means that the queue ran dry first, so the loop has turned.
let counter;
function restart() {
  const own = (counter = { at: 0 });
  const count = () => (++own.at < 60 ? queueMicrotask(count) : (own.at = 'later'));
  queueMicrotask(count);
}
globalThis.mark = (what) => {
  console.log(' ', what, counter.at);
  restart();
};

const json = { with: { type: 'json' } };
const imports = [
  ['./flat.mjs'], ['./flat.mjs'], ['./flat.mjs?again'], ['./deep.mjs'], ['./uses-loaded.mjs'], ['./uses-builtin.mjs'],
  ['./awaits.mjs'], ['./awaits.mjs'], ['./cycle-a.mjs'], ['./throws.mjs'], ['./throws.mjs'], ['./thenable.mjs'],
  ['./common.cjs'], ['./typeless.js'], ['./data.json', json], ['./data.json'], ['./flat.mjs', json],
  ['node:path'], ['events'], ['node:events'], ['node:nothing'], ['./nothing.mjs'], ['./needs-nothing.mjs'],
  ['./needs-nothing.mjs'], ['./broken.mjs'], ['./broken.mjs'], ['./wrong-name.mjs'], ['./wrong-name.mjs'],
  ['./wrong-builtin-name.mjs'], ['./wrong-common-name.mjs'], ['./notes.txt'], ['unknown:scheme'],
  ['data:text/javascript,mark("body")'], ['data:text/plain,words'],
];

module.exports = async (load) => {
  for (const [specifier, options] of imports) {
    await new Promise((resolve) => setImmediate(resolve));
    console.log(specifier);
    restart();
    await load(specifier, options).then(
      () => mark('resolved'),
      (error) => mark(error.code ?? error.name),
    );
  }
};
