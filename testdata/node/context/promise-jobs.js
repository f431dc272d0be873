const { AsyncLocalStorage } = require('async_hooks');
const als = new AsyncLocalStorage();
const show = (where) => console.log(where, als.getStore());
const thenable = (name) => ({ then: (resolve) => resolve(show(name)) });

async function main() {
  let resolve;
  const made = als.run('made', () => new Promise((r) => (resolve = r)));
  als.run('resolved', () => resolve(thenable('resolve')));
  await made;
  await als.run('chain', () => Promise.resolve().then(() => (als.enterWith('entered'), thenable('then'))));
  await als.run('called', async () => {
    await null;
    als.enterWith('inside');
    return thenable('return');
  });
  await als.run('awaited', async () => await thenable('await'));

  async function* numbers() {
    show('generator starts');
    yield 1;
    show('generator goes on');
    als.enterWith('generator');
    yield 2;
    show('generator ends');
  }
  const iterator = numbers();
  await Promise.all(['a', 'b', 'c'].map((name) => als.run(name, () => iterator.next())));
  for await (const n of numbers()) show(`loop ${n}`);
  await Promise.resolve()
    .finally(() => als.enterWith('finally'))
    .then(() => show('after finally'));
  const source = { next: () => (als.enterWith('next'), { done: false }) };
  for await (const _ of { [Symbol.asyncIterator]: () => source }) {
    show('body');
    break;
  }
}
main();
