const attempt = async (code, showsMessage = true) => {
  try {
    console.log(`${code} => ${String(await (0, eval)(code))}`);
  } catch (error) {
    console.log(`${code} => ${showsMessage ? error : error.name}`);
  }
};
const inAsync = (code) => `(async () => { ${code} })()`;
const thrower = '{ [Symbol.dispose]() { throw 1 } }';
(async () => {
  for (const value of ['1', '"s"', '{}', '{ [Symbol.dispose]: 1 }', '{ [Symbol.dispose]: null }', '{ [Symbol.asyncDispose]: 1 }']) {
    await attempt(`{ using a = ${value} }`);
    await attempt(inAsync(`await using a = ${value}`));
    await attempt(`new DisposableStack().use(${value})`);
    await attempt(`new AsyncDisposableStack().use(${value})`);
  }
  for (const stack of ['DisposableStack', 'AsyncDisposableStack']) {
    await attempt(`${stack}()`);
    for (const use of ['use(null)', 'adopt(1, 2)', 'defer({})', 'move()']) {
      await attempt(`new ${stack}().${use}`);
      await attempt(`{ const s = new ${stack}(); s.move(); s.${use} }`);
      await attempt(`${stack}.prototype.${use}`);
    }
    await attempt(`${stack}.prototype.disposed`);
    await attempt(`Reflect.ownKeys(${stack}.prototype).map(String)`);
  }
  for (const code of [
    'DisposableStack.prototype.dispose.call(1)',
    'AsyncDisposableStack.prototype.disposeAsync.call(1)',
    `{ using a = ${thrower}; throw 2 }`,
    `{ const s = new DisposableStack(); s.use(${thrower}); s.use(${thrower}); s.dispose() }`,
    `try { using a = ${thrower}; throw 2 } catch (e) { Object.getOwnPropertyNames(e) + Object.keys(e) }`,
    'Object.getOwnPropertyNames(new SuppressedError(1, 2, "m", { cause: 3 }))',
    'Object.getOwnPropertyNames(SuppressedError())',
    '{ using a = null; a = 1 }',
    'for (using a = null; ; ) a = 1',
    'for (using a of [null]) a = 1',
    '{ a; using a = null }',
    '{ 5; using a = null }',
  ]) {
    await attempt(code);
  }
  for (const code of [
    'using a = null',
    '{ using a }',
    '{ using a = null, b }',
    '{ using {a} = null }',
    '{ using a = null, [b] = null }',
    '{ using let = null }',
    '{ using a = null; let a }',
    '(function (a) { using a = null })',
    '(function () { using a = null; var a })',
    '(function () { await using a = null })',
    'for (using a in {});',
    'for (using a = null of []);',
    'for (using of of []);',
    'for (using of = null; false; );',
    inAsync('for (await using of of []);'),
    'switch (1) { case 1: using a = null }',
    inAsync('switch (1) { default: await using a = null }'),
    'if (1) using a = null',
    '{ x: using a = null }',
    '(class { static { using await = null } })',
    inAsync('(class { static { await using a = null } })'),
  ]) {
    await attempt(code, false);
  }
})();
