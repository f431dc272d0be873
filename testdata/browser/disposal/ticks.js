// Every short run of resources, in a block and in a stack. Each event is printed with the microtask in which it comes.
let tick, events;
const note = (text) => events.push(`${text}@${tick}`);
const fail = (name) => {
  throw name;
};
const method = (symbol, result) => (name) => ({ [symbol]: () => (note(name), result(name)) });
const later = () => Promise.resolve().then().then();
const plain = {
  null: () => null,
  ok: method(Symbol.dispose, later),
  throws: method(Symbol.dispose, fail),
};
const awaited = {
  ...plain,
  nothing: method(Symbol.asyncDispose, () => {}),
  promise: method(Symbol.asyncDispose, () => Promise.resolve()),
  slow: method(Symbol.asyncDispose, later),
  thenable: method(Symbol.asyncDispose, () => ({ then: (resolve) => resolve(note('then')) })),
  rejects: method(Symbol.asyncDispose, (name) => Promise.reject(name)),
  fails: method(Symbol.asyncDispose, fail),
};
const kinds = [
  ...Object.entries(plain).map(([name, make]) => ({ keyword: 'using', name, make })),
  ...Object.entries(awaited).map(([name, make]) => ({ keyword: 'await using', name, make })),
];
const show = (error) => (error instanceof SuppressedError ? `(${show(error.error)} over ${show(error.suppressed)})` : error);

async function measure(title, start) {
  let running = true;
  [tick, events] = [0, []];
  Promise.resolve().then(function count() {
    tick++;
    if (running) Promise.resolve().then(count);
  });
  await start().then(
    () => note('done'),
    (error) => note(show(error)),
  );
  running = false;
  console.log(`${title}: ${events.join(' ')}`);
  await later();
}

async function compare(run) {
  const title = run.map(({ keyword, name }) => `${keyword} ${name}`).join(', ');
  const values = run.map(({ make }, i) => make('abc'[i]));
  const declarations = run.map(({ keyword }, i) => `${keyword} r${i} = values[${i}];`).join('');
  for (const end of ['', 'throw "body"']) {
    const block = Function('values', `return async () => { ${declarations} ${end} }`)(values);
    await measure(`${title}${end && ', throw'}`, block);
  }
  if (run.some(({ keyword }) => keyword === 'using')) return;
  const stack = new AsyncDisposableStack();
  for (const value of values) stack.use(value);
  await measure(`stack of ${title}`, () => stack.disposeAsync());
}

(async () => {
  await compare([]);
  for (const a of kinds) {
    await compare([a]);
    for (const b of kinds) await compare([a, b]);
  }
  const few = kinds.filter(({ name }) => ['null', 'ok', 'fails'].includes(name));
  for (const a of few) for (const b of few) for (const c of few) await compare([a, b, c]);
})();
