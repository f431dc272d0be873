const show = () => console.log(new Error().stack.split('\n').slice(2).filter((line) => !line.includes('node:')).join('').replace(/\/([^ ]*\/)?/g, ''));
async function inner() { await null; show(); }
async function middle() { await inner(); }
class Service {
  async run() { await Promise.all([1, middle()]); }
}
(async function main() {
  await new Service().run();
  await Promise.any([inner()]);
  await Promise.race([inner()]);
  await inner().then((value) => value).finally(() => {});
  await Promise.resolve().then(function callback() { show(); });
  const shared = inner();
  shared.catch(() => {});
  await shared;
  for await (const value of (async function* generate() { await inner(); })());
})();
