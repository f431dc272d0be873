'use strict';
// Runs the streams/*.any.js files of web-platform-tests in evloop and in a real runtime, and compares each subtest.
// It exits with 1 if one passes in only one of them.

const fs = require('node:fs');
const path = require('node:path');
const { inEvloop, withRealRuntime } = require('./runtimes.js');

const USAGE = 'usage: node wpt.js WPT_FOLDER HOST [PATTERN]';
// These need an IDL parser, a collector, transfers, or a proposal that no runtime has.
const LEFT_OUT = /idlharness|garbage-collection|transferable\/|owning-type/;

// This runs after the harness. Each subtest prints a line as it starts, and another with its result.
function reporter(skipped) {
  const { log } = console;
  let count = 0;
  for (const kind of ['test', 'promise_test', 'async_test']) {
    const define = globalThis[kind];
    globalThis[kind] = (body, name) => {
      const id = count++;
      const announced = function (...args) {
        log(`START ${id} ${name}`);
        return body.apply(this, args);
      };
      if (!skipped.includes(id)) define(announced, `${id} ${name}`);
    };
  }
  globalThis.add_result_callback(({ status, name }) => log(`${status === 0 ? 'PASS' : 'FAIL'} ${name}`));
  globalThis.add_completion_callback(() => log('END'));
  globalThis.setup({ output: false, explicit_timeout: true, allow_uncaught_exception: true });
  for (const event of ['unhandledRejection', 'uncaughtException']) globalThis.process?.on(event, () => {});
}

function programOf(root, name, skipped) {
  const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');
  const helpers = [...read(name).matchAll(/^\/\/ META: script=(\S+)/gm)].map(([, script]) =>
    script.startsWith('/') ? script : path.join(path.dirname(name), script),
  );
  const harness = `globalThis.self ??= globalThis;\n${read('resources/testharness.js')}`;
  const tests = `(function () {\n'use strict';\n${[...helpers, name].map(read).join(';\n')}\n})();`;
  return [harness, `(${reporter})(${JSON.stringify(skipped)})`, tests].join(';\n');
}

// Returns each subtest's { name, result } by its number. One that stops the run is left out of the next.
async function resultsOf(run, root, name) {
  const stopped = new Map();
  for (;;) {
    const { lines, refusal } = await run(programOf(root, name, [...stopped.keys()]));
    const results = new Map();
    for (const line of lines) {
      const [, result, id, title] = /^(START|PASS|FAIL) (\d+) (.*)/.exec(line) ?? [];
      if (result) results.set(Number(id), { name: title, result });
    }
    const unfinished = [...results].findLast(([, { result }]) => result === 'START');
    if (unfinished === undefined && refusal) throw new Error(`${name} is refused outside its subtests: ${refusal}`);
    if (unfinished === undefined) return new Map([...results, ...stopped]);
    stopped.set(unfinished[0], { ...unfinished[1], result: refusal ? 'REFUSED' : 'FAIL', refusal });
  }
}

function verdictOf(real, modelled) {
  if (modelled?.result === 'REFUSED') return real.result === 'PASS' ? 'refused' : 'refused, and fails in the runtime';
  if (modelled?.result !== real.result) return 'WRONG';
  return real.result === 'PASS' ? 'passes' : 'fails as in the runtime';
}

async function compare(runReal, root, host, pattern) {
  const names = fs.readdirSync(path.join(root, 'streams'), { recursive: true }).map((name) => `streams/${name}`);
  const counts = {};
  for (const name of names.filter((each) => each.endsWith('.any.js') && !LEFT_OUT.test(each) && pattern.test(each))) {
    const modelled = await resultsOf((source) => inEvloop(host, source), root, name);
    const row = (counts[name.includes('byte-streams') ? 'byte streams' : 'other'] ??= {});
    for (const [id, real] of await resultsOf(runReal, root, name)) {
      const verdict = verdictOf(real, modelled.get(id));
      const detail = modelled.get(id)?.refusal ?? `${real.result} in the runtime`;
      row[verdict] = (row[verdict] ?? 0) + 1;
      if (/WRONG|refused/.test(verdict)) console.log(`${verdict}: ${name}: ${real.name} (${detail})`);
      if (verdict === 'WRONG') process.exitCode = 1;
    }
  }
  console.log(counts);
}

const [root, host, pattern = ''] = process.argv.slice(2);
if (host) withRealRuntime(host, (runReal) => compare(runReal, root, host, new RegExp(pattern)));
else {
  console.error(USAGE);
  process.exitCode = 2;
}
