// When each kind of scope lets go of its resources, counted in microtasks.
let tick, events;
const note = (text) => events.push(`${text}@${tick}`);
const sync = (name) => ({ [Symbol.dispose]: () => note(name) });
const slow = (name) => ({
  async [Symbol.asyncDispose]() {
    note(name);
    await null;
  },
});
function* closing(...items) {
  try {
    yield* items;
  } finally {
    note('closed');
  }
}
async function* stream(...items) {
  try {
    yield* items;
  } finally {
    note('closed');
  }
}

const scenes = {
  async notReached() {
    block: {
      using a = sync('a');
      if (a) break block;
      await using b = slow('b');
    }
    note('after');
  },
  async nested() {
    await using a = slow('a');
    {
      using b = sync('b');
    }
    note('between');
    {
      await using c = null;
    }
    note('after');
  },
  async syncInsideAwaited() {
    await using a = null;
    for (using b of [sync('b')]) note('body');
    for (using c = sync('c'); ; ) break;
    note('after');
  },
  async returnsPromise() {
    await using a = slow('a');
    return Promise.resolve().then(() => note('then'));
  },
  async badResource() {
    await using a = slow('a'), b = 1;
  },
  async onlyBadResource() {
    await using b = {};
  },
  async classicFor() {
    let i = 0;
    outer: for (await using a = slow('a'), b = sync('b'); i < 2; i++) {
      await using c = slow('c');
      continue outer;
    }
    note('after');
  },
  async classicForWithClosure() {
    let i = 0;
    outer: for (await using a = slow('a'), b = sync('b'); (note('test'), i < 2); note('update'), i++) {
      (() => a)();
      continue outer;
    }
    for (using c = { [Symbol.dispose]: () => note('c') }; ; ) break;
  },
  async forOf() {
    for (using a of closing(sync('a'), sync('b'), sync('c'))) if (note('body') > 2) break;
    for (await using a of closing(slow('d'), null, slow('e'))) note('body');
    note('after');
  },
  async forAwait() {
    for await (using a of stream(sync('a'), sync('b'))) note('body');
    for await (await using a of stream(slow('c'), slow('d'))) break;
    for await (await using a of [null, slow('e')]) continue;
    note('after');
  },
  async catchAndFinally() {
    try {
      await using a = slow('a');
      throw 1;
    } catch {
      await using b = slow('b');
    } finally {
      await using c = slow('c');
    }
    note('after');
  },
  async generator() {
    function* g() {
      using a = sync('a');
      yield;
    }
    {
      using first = g();
      first.next();
      note('started');
    }
    const second = g();
    second.next();
    second.throw(1);
  },
  async asyncGenerator() {
    async function* g() {
      await using a = slow('a');
      yield 1;
      using b = sync('b');
      return 2;
    }
    for await (const value of g()) note(value);
    for await (const value of g()) break;
    const queued = g();
    await Promise.all([queued.next(), queued.return(), queued.next()].map((p, i) => p.then(() => note(i))));
  },
  async asyncGeneratorEnds() {
    async function* ends() {
      await using a = slow('a');
    }
    async function* returns() {
      await using a = slow('b');
      return;
    }
    async function* plain() {
      using a = sync('c');
      return 1;
    }
    for (const g of [ends, returns, plain]) note((await g().next()).done);
  },
  async asyncIterator() {
    const disposeOf = stream()[Symbol.asyncDispose];
    for (const result of [() => 1, () => Promise.resolve(), () => Promise.reject(), () => ({ then: (f) => f() })]) {
      const iterator = { return: (...given) => (note(given.length), result()) };
      await disposeOf.call(iterator).then(note, () => note('rejected'));
    }
    note(await disposeOf.call({}));
    await using started = stream(1, 2);
    await started.next();
  },
  async stacks() {
    await using outer = new AsyncDisposableStack();
    {
      using inner = new DisposableStack();
      inner.defer(() => note('defer'));
      inner.adopt('adopt', note);
      outer.use(inner.move());
    }
    outer.adopt('adopted', async (value) => note(value));
    outer.defer(async () => note(await outer.disposeAsync()));
  },
  async hoisting() {
    note(early() + typeof twice + (await later()));
    using a = sync('a');
    var twice;
    function twice() {}
    function early() {
      return early.name;
    }
    async function later() {
      return later.name;
    }
    class Holder {
      static {
        using b = sync(inner());
        function inner() {
          return 'static';
        }
      }
    }
    Function.prototype[Symbol.dispose] = function () {
      note(this.name);
    };
    using arrow = () => {}, named = class {}, waits = async () => {};
  },
};

(async () => {
  for (const [name, scene] of Object.entries(scenes)) {
    let running = true;
    [tick, events] = [0, []];
    Promise.resolve().then(function count() {
      tick++;
      if (running) Promise.resolve().then(count);
    });
    await scene().then(
      () => note('done'),
      () => note('threw'),
    );
    running = false;
    console.log(`${name}: ${events.join(' ')}`);
    await Promise.resolve().then().then();
  }
})();
