'use strict';
// Random programs about web streams. A scene prints one line, which says in which microtask each thing happened.

// This is the start of each program. The counter runs for as long as things keep happening.
function prelude() {
  let [events, now, until] = [[], 0, 0];
  const count = () => ++now < until && queueMicrotask(count);
  function show(value) {
    if (value instanceof Error) return `${value.name}(${value.message.split('\n')[0]})`;
    if (ArrayBuffer.isView(value)) return `<${[...value]}>`;
    if (Object(value) !== value) return String(value);
    return `{${Object.entries(value).map(([key, each]) => `${key}:${show(each)}`)}}`;
  }
  function log(...values) {
    events.push(`${now}:${values.map(show).join(' ')}`);
    if (now >= until) queueMicrotask(count);
    until = now + 25;
  }
  function attempt(name, action) {
    try {
      const result = action();
      if (!(result instanceof Promise)) return log(name, result);
      return result.then(
        (value) => log(name, 'gives', value),
        (error) => log(name, 'rejects', error),
      );
    } catch (error) {
      return log(name, 'throws', error);
    }
  }
  const at = (ticks, action) => (ticks === 0 ? action() : queueMicrotask(() => at(ticks - 1, action)));
  const wait = (ticks) => new Promise((resolve) => at(ticks, resolve));
  const pause = () =>
    new Promise((resolve) => (globalThis.process ? setImmediate(() => setImmediate(resolve)) : setTimeout(resolve)));
  globalThis.process?.on('unhandledRejection', (error) => log('unhandled', error));
  globalThis.process?.on('uncaughtException', (error) => log('uncaught', error));
  async function play(scenes) {
    await pause();
    for (const [seed, scene] of scenes) {
      [events, now, until] = [[], 0, 0];
      log('begin');
      scene();
      for (let seen = -1; seen < events.length; await pause(), await pause()) seen = events.length;
      console.log(seed, events.join(' | '));
    }
    console.log('END');
  }
  return { at, attempt, log, play, wait };
}

class Scene {
  #state;
  #names = 0;
  lines = [];

  // The topic is 'streams', 'bodies' or 'adapters'.
  constructor(seed, topic) {
    this.topic = topic;
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  below(limit) {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  }

  pick = (...choices) => choices[this.below(choices.length)];
  oneIn = (odds, text) => (this.below(odds) === 0 ? text : '');
  name = (prefix) => `${prefix}${++this.#names}`;
  strategy = () => this.pick('undefined', 'undefined', ...[0, 1, 2, 4].map((mark) => `{ highWaterMark: ${mark} }`));

  declare(prefix, make) {
    const name = this.name(prefix);
    const value = make(name);
    this.lines.push(`const ${name} = ${value};`);
    return name;
  }

  // Does something now, or some microtasks later.
  act(code) {
    const ticks = this.pick(0, 0, this.below(4), this.below(12), this.below(30));
    this.lines.push(`at(${ticks}, () => attempt('${this.name('a')}', () => ${code}));`);
  }

  method(owner, name, parameters, body = '') {
    const failure = this.pick(`throw '${name} fails';`, `return wait(1).then(() => { throw '${name} fails'; });`);
    const ending = this.oneIn(16, failure) || this.pick('', '', '', `return wait(${this.below(5)});`);
    const shown = /^(chunk|reason)/.exec(parameters)?.[0] ?? "''";
    const safeEnding = name === 'start' && ending.startsWith('throw') ? '' : ending;
    return `${this.oneIn(4, 'async ')}${name}(${parameters}) { log('${owner}.${name}', ${shown}); ${body} ${safeEnding} },`;
  }

  source(isBytes) {
    return this.declare('r', (name) => {
      const chunk = isBytes ? `new Uint8Array([++${name}n, 7, 8])` : `'c' + ++${name}n`;
      const enqueue = `c.enqueue(${chunk});`;
      const respond = `if (c.byobRequest) { c.byobRequest.view[0] = ++${name}n; c.byobRequest.respond(1); } else ${enqueue}`;
      const close = `{ c.close(); ${isBytes ? 'c.byobRequest?.respond(0);' : ''} }`;
      const produce = `if (${name}n >= ${this.below(5)}) ${close} else { ${isBytes ? this.pick(enqueue, respond) : enqueue} }`;
      const pull = this.pick(produce, produce, `at(${this.below(4)}, () => attempt('push', () => { ${produce} }));`);
      const start = `${name}c = c; ${enqueue.repeat(this.below(4))} ${this.oneIn(4, 'c.close();')}`;
      this.lines.push(`let ${name}c, ${name}n = 0;`);
      this.later.push(
        () => this.oneIn(8, true) && this.act(`${name}c.error('${name} fails')`),
        () => this.oneIn(5, true) && this.act(`${name}c.close()`),
        () => this.oneIn(4, true) && this.act(`${name}c.enqueue(${chunk})`),
        () => this.oneIn(4, true) && this.act(`${name}c.desiredSize`),
      );
      const members = [
        isBytes ? `type: 'bytes', ${this.oneIn(4, 'autoAllocateChunkSize: 4,')}` : '',
        this.method(name, 'start', 'c', start),
        this.below(5) > 0 ? this.method(name, 'pull', 'c', pull) : '',
        this.oneIn(2, this.method(name, 'cancel', 'reason')),
      ];
      return `new ReadableStream({ ${members.join('\n  ')} }, ${this.strategy()})`;
    });
  }

  iterable() {
    const body = `try { yield 'a'; yield ${this.pick("'b'", "wait(2).then(() => 'b')")}; ${this.oneIn(5, "throw 'ends';")} } finally { log('left'); }`;
    const iterable = this.pick("['a', 'b', 'c']", `(function* () { ${body} })()`, `(async function* () { ${body} })()`);
    return this.declare('r', () => `ReadableStream.from?.(${iterable}) ?? new ReadableStream()`);
  }

  sink() {
    return this.declare('w', (name) => {
      this.lines.push(`let ${name}c;`);
      this.later.push(() => this.oneIn(8, true) && this.act(`${name}c.error('${name} fails')`));
      const listen = this.oneIn(4, `c.signal.onabort = () => log('${name} signal');`);
      const members = [
        this.method(name, 'start', 'c', `${name}c = c; ${listen}`),
        this.below(6) > 0 ? this.method(name, 'write', 'chunk') : '',
        this.oneIn(2, this.method(name, 'close', '')),
        this.oneIn(2, this.method(name, 'abort', 'reason')),
      ];
      return `new WritableStream({ ${members.join('\n  ')} }, ${this.strategy()})`;
    });
  }

  transform(isBytes) {
    return this.declare('t', (name) => {
      if (this.below(5) === 0) return isBytes ? 'new TextDecoderStream()' : 'new TextEncoderStream()';
      const step =
        this.oneIn(10, this.pick('c.terminate();', "c.error('stops');")) ||
        'c.enqueue(chunk);'.repeat(this.pick(0, 1, 1, 1, 2));
      const members = [
        this.oneIn(3, this.method(name, 'start', 'c', this.oneIn(2, "c.enqueue('first');"))),
        this.below(4) > 0 ? this.method(name, 'transform', 'chunk, c', step) : '',
        this.oneIn(2, this.method(name, 'flush', 'c', this.oneIn(2, "c.enqueue('last');"))),
        this.oneIn(3, this.method(name, 'cancel', 'reason')),
      ];
      return `new TransformStream({ ${members.join('\n  ')} }, ${this.strategy()}, ${this.strategy()})`;
    });
  }

  pipeOptions() {
    const options = ['preventAbort', 'preventCancel', 'preventClose'].map((name) => this.oneIn(6, `${name}: true,`));
    if (this.below(4) > 0) return `{ ${options.join('')} }`;
    const controller = this.declare('s', () => 'new AbortController()');
    this.act(`${controller}.abort('aborted')`);
    return `{ ${options.join('')} signal: ${controller}.signal }`;
  }

  read(stream, isByob) {
    const reader = this.declare('reader', () => `${stream}.getReader(${isByob ? "{ mode: 'byob' }" : ''})`);
    const view = () => `new ${this.pick('Uint8Array', 'Uint8Array', 'Uint16Array')}(${2 + this.below(4)})`;
    const read = () => `${reader}.read(${isByob ? view() + this.oneIn(4, ', { min: 2 }') : ''})`;
    const loop = `(async () => { for (let r; !(r = await ${read()}).done; ) log('${reader}', r.value); })()`;
    if (this.below(2) === 0) this.act(loop);
    else for (let i = this.below(5); i >= 0; i--) this.act(read());
    if (this.below(2) === 0) this.act(`${reader}.closed`);
    if (this.below(4) === 0) this.act(`${reader}.cancel('enough')`);
    if (this.below(6) === 0) this.act(`(${reader}.releaseLock(), ${stream}.getReader().read())`);
  }

  iterate(stream) {
    const values = `${stream}.values(${this.oneIn(4, '{ preventCancel: true }')})`;
    if (this.below(3) > 0) {
      this.act(`(async () => { for await (const v of ${values}) { log('value', v); ${this.oneIn(3, 'break;')} } })()`);
      return;
    }
    const iterator = this.declare('i', () => values);
    for (let i = this.below(5); i >= 0; i--) this.act(`${iterator}.${this.oneIn(5, "return('left')") || 'next()'}`);
  }

  write(stream) {
    const writer = this.declare('writer', () => `${stream}.getWriter()`);
    const loop = `(async () => { for (const v of 'xyz') { await ${writer}.ready; ${this.oneIn(2, 'await ')}attempt(v, () => ${writer}.write(v)); } await ${writer}.close(); })()`;
    if (this.below(2) === 0) this.act(loop);
    else for (let i = this.below(4); i >= 0; i--) this.act(`${writer}.write('v${i}')`);
    const others = { 'close()': 3, "abort('dropped')": 5, 'releaseLock()': 8, closed: 2, ready: 2, desiredSize: 3 };
    for (const [use, odds] of Object.entries(others)) if (this.below(odds) === 0) this.act(`${writer}.${use}`);
  }

  // A stream whose chunks are in memory, or the bytes of one that is read whole.
  body() {
    const [isBytes, parts] = [this.below(2) === 0, this.pick("'abc'", "'abc'", "''", 'new Uint8Array(2)')];
    const content = this.pick(
      () => parts,
      () => (isBytes ? this.source(true) : `${this.source(false)}.pipeThrough(new TextEncoderStream())`),
      () => `globalThis.process ? new Blob([${parts}, ${this.pick("'de'", "''")}]) : ${parts}`,
      () => `(async function* () { yield 'a'; yield ${parts}; })()`,
    )();
    const response = this.declare('response', () => `new Response(${content})`);
    const use = (name) => {
      if (this.below(3) === 0) return this.act(`${name}.text()`);
      const outer = this.lines;
      this.lines = [];
      this.consume(`${name}.body`, false, 1);
      const inner = this.lines.join('\n');
      this.lines = outer;
      return this.act(`{ ${inner} }`);
    };
    if (this.below(3) === 0)
      use(this.declare('clone', () => `globalThis.process ? ${response}.clone() : new Response('x')`));
    use(response);
    this.act(`${response}.bodyUsed`);
  }

  watched(value) {
    const stream = this.declare('n', () => value);
    this.lines.push(
      `for (const name of ['end', 'finish', 'close', 'error']) ${stream}.on(name, (e) => log('${stream}', name, e));`,
    );
    if (this.below(6) === 0) this.act(`void ${stream}.destroy(${this.oneIn(2, "new Error('destroyed')")})`);
    return stream;
  }

  classic(kind) {
    const finish = () =>
      this.pick(
        'done()',
        'done()',
        'at(3, done)',
        'process.nextTick(done)',
        this.oneIn(3, "done(new Error('no'))") || 'done()',
      );
    const mark = `objectMode: ${this.pick(true, false)}, highWaterMark: ${this.pick(1, 2, 16)}`;
    const makers = {
      Readable: () => `stream.Readable.from(['a', 'b', 'c'], { ${mark} })`,
      Writable: () => `new stream.Writable({ ${mark}, write(chunk, _, done) { log('write', chunk); ${finish()}; } })`,
      Duplex: () => `new stream.Transform({ ${mark}, transform(chunk, _, done) { this.push(chunk); ${finish()}; } })`,
    };
    return this.watched(makers[kind]());
  }

  drain(stream) {
    if (this.below(2) === 0) this.act(`void ${stream}.on('data', (chunk) => log('data', chunk))`);
    else this.act(`(async () => { for await (const v of ${stream}) log('value', v); })()`);
  }

  fill(stream) {
    const write = (text) => `${stream}.write('${text}', (e) => log('written', e));`;
    this.act(`{ ${['p', 'q', 'r'].slice(this.below(3)).map(write).join('')} ${stream}.end(); }`);
  }

  adapter() {
    const options = `{ objectMode: ${this.pick(true, false)}, highWaterMark: ${this.pick(1, 2, 16)} }`;
    const report = "(...args) => log('callback', ...args)";
    const middle = () =>
      this.pick(
        () => this.transform(false),
        () => this.classic('Duplex'),
      )();
    const both = (name) => [this.fill(name), this.drain(name)];
    this.pick(
      () =>
        this.consume(
          this.declare('r', () => `stream.Readable.toWeb(${this.classic('Readable')})`),
          false,
          1,
        ),
      () => this.write(this.declare('w', () => `stream.Writable.toWeb(${this.classic('Writable')})`)),
      () => {
        const pair = this.declare('t', () => `stream.Duplex.toWeb(${this.classic('Duplex')})`);
        this.write(`${pair}.writable`);
        this.consume(`${pair}.readable`, false, 2);
      },
      () => this.drain(this.watched(`stream.Readable.fromWeb(${this.source(this.below(3) === 0)}, ${options})`)),
      () => this.fill(this.watched(`stream.Writable.fromWeb(${this.sink()}, ${options})`)),
      () => both(this.watched(`stream.Duplex.fromWeb(${this.transform(false)}, ${options})`)),
      () => both(this.watched(`stream.compose(${middle()}, ${middle()})`)),
      () => {
        const first = this.pick(
          () => this.source(false),
          () => this.classic('Readable'),
        )();
        const last = this.pick(
          () => this.sink(),
          () => this.classic('Writable'),
        )();
        this.act(`void stream.finished(${this.pick(first, last)}, ${report})`);
        this.act(`void stream.pipeline(${first}, ${this.below(2) ? `${middle()}, ` : ''}${last}, ${report})`);
      },
    )();
  }

  consume(stream, isBytes, depth = 0) {
    const way = this.pick(
      'read',
      'iterate',
      'pipe',
      'pipe',
      ...(depth < 2 ? ['tee', 'through'] : []),
      ...(isBytes ? ['byob'] : []),
    );
    if (way === 'read' || way === 'byob') this.read(stream, way === 'byob');
    else if (way === 'iterate') this.iterate(stream);
    else if (way === 'pipe') this.act(`${stream}.pipeTo(${this.sink()}, ${this.pipeOptions()})`);
    else if (way === 'tee') {
      const branches = this.declare('b', () => `${stream}.tee()`);
      for (const index of [0, 1]) this.consume(`${branches}[${index}]`, isBytes, depth + 1);
    } else {
      const output = this.declare(
        'r',
        () => `${stream}.pipeThrough(${this.transform(isBytes)}, ${this.pipeOptions()})`,
      );
      this.consume(output, false, depth + 1);
    }
  }

  build() {
    this.later = [];
    const kind = this.pick('values', 'values', 'values', 'bytes', 'bytes', 'from', 'sink', 'transform');
    if (this.topic === 'bodies') this.body();
    else if (this.topic === 'adapters') this.adapter();
    else if (kind === 'sink') this.write(this.sink());
    else if (kind === 'transform') {
      const pair = this.transform(false);
      this.write(`${pair}.writable`);
      this.consume(`${pair}.readable`, false, 2);
    } else this.consume(kind === 'from' ? this.iterable() : this.source(kind === 'bytes'), kind === 'bytes');
    for (const add of this.later) add();
    return this.lines.join('\n');
  }
}

// The program prints a line for each seed, which starts with that, and then END.
function program(seeds, topic) {
  const scenes = seeds.map((seed) => `[${seed}, () => {\n${new Scene(seed, topic).build()}\n}]`);
  const imports = topic === 'adapters' ? "const stream = require('stream');\n" : '';
  return `${imports}const { at, attempt, log, play, wait } = (${prelude})();\nplay([\n${scenes.join(',\n')}\n]);\n`;
}

module.exports = { Scene, program };
