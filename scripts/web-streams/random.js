'use strict';
// Compares evloop with a real runtime on random programs about web streams. It exits with 1 if one differs.

const { parseArgs } = require('node:util');
const { inEvloop, withRealRuntime } = require('./runtimes.js');
const { program } = require('./scenes.js');

const USAGE = 'usage: node random.js [--topic streams|bodies|adapters] [--seed N] [--count N] [--print] HOST';
const BATCH = 100;

// Returns the line of each seed that has one. A run that stops at a scene starts again after it.
async function play(run, seeds, topic, onStop) {
  const played = new Map();
  for (let left = seeds; left.length > 0;) {
    const batch = left.slice(0, BATCH);
    const { lines, refusal } = await run(program(batch, topic));
    for (const line of lines) if (/^\d+ 0:begin/.test(line)) played.set(parseInt(line), line);
    const stop = batch.findIndex((seed) => !played.has(seed));
    if (stop >= 0) onStop(batch[stop], refusal);
    left = left.slice(stop < 0 ? BATCH : stop + 1);
  }
  return played;
}

async function compare(runReal, host, seeds, topic) {
  const real = await play(runReal, seeds, topic, (seed) => console.log(`${seed} stops the real runtime`));
  const refused = new Set();
  const onStop = (seed, refusal) => refusal && refused.add(seed) && console.log(`${seed} is refused: ${refusal}`);
  const modelled = await play((source) => inEvloop(host, source), [...real.keys()], topic, onStop);
  const differing = [...real.keys()].filter((seed) => !refused.has(seed) && modelled.get(seed) !== real.get(seed));
  for (const seed of differing) console.log(`real:   ${real.get(seed)}\nevloop: ${modelled.get(seed)}`);
  const same = real.size - refused.size - differing.length;
  console.log(`${host}, ${topic}: ${same} agree, ${refused.size} are refused, ${differing.length} differ`);
  if (differing.length > 0) process.exitCode = 1;
}

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { topic: text('streams'), seed: text('1'), count: text('1000'), print: { type: 'boolean' } },
});
const seeds = Array.from({ length: Number(values.count) }, (_, i) => Number(values.seed) + i);
const [host] = positionals;
if (values.print) console.log(program(seeds, values.topic));
else if (host) withRealRuntime(host, (runReal) => compare(runReal, host, seeds, values.topic));
else {
  console.error(USAGE);
  process.exitCode = 2;
}
