// The worker in which the engine runs. It gets { modules } at first, and then { request, folder, files }, one at a time.
// It posts { armed } with the milliseconds that a run may take, or with 0 after it, and ends a request with one of:
//   { reply, isBloated }  the JSON of a playground.Reply;
//   { needs }             the name of a module that it lacks;
//   { death }             a sentence.
// After the last two it is of no further use.
import 'go-wasm-exec';
import { attach, mount } from './disk.js';

/** A module's memory never shrinks, so a worker with this much is replaced. */
const bloated = 384 << 20;

let modules;
let memory;
let memoryLimit = Infinity;
/** Go names the cause of its death on stderr. */
let stderr = '';
let hasEnded = false;

attach(globalThis);
globalThis.fs.writeSync = (_descriptor, bytes) => {
  if (stderr.length < 4000) stderr += new TextDecoder().decode(bytes);
  return bytes.length;
};

function end(message) {
  if (!hasEnded) postMessage(message);
  hasEnded = true;
}

const outOfMemory = () =>
  `The run ran out of memory; the limit is ${Math.round(memoryLimit / 2 ** 20)}MiB (--max-memory).`;

function deathBy(error) {
  const cause = /^(?:fatal error|panic): (.*)/m.exec(stderr)?.[1] ?? error.message;
  if (
    /out of memory|cannot allocate|makeslice|growslice|size out of range|negative count|too large|length overflow/.test(
      cause,
    )
  ) {
    return outOfMemory();
  }
  if (/stack overflow|call stack size|too much recursion/.test(cause)) {
    return 'Nesting or recursion inside the JavaScript engine used up the browser’s stack. The command has a larger one.';
  }
  return `Internal error of evloop, not of the snippet: ${cause}. Please report it.`;
}

function start(module) {
  const go = new globalThis.Go();
  const { gojs } = go.importObject;
  const grown = gojs['runtime.resetMemoryDataView'];
  gojs['runtime.resetMemoryDataView'] = (pointer) => {
    // Go has only asked for the memory, and has not touched it yet.
    if (instance.exports.mem.buffer.byteLength > memoryLimit) throw new Error('out of memory');
    grown(pointer);
  };
  go.exit = () => {
    throw new Error('it has exited');
  };
  const instance = new WebAssembly.Instance(module, go.importObject);
  go.run(instance).catch((error) => end({ death: deathBy(error) }));
  return instance.exports.mem;
}

// The two Go programs add "answer" and "esbuild".
const evloop = (globalThis.evloop = {
  arm(milliseconds, bytes) {
    memoryLimit = bytes;
    postMessage({ armed: milliseconds });
  },
  disarm: () => postMessage({ armed: 0 }),
  transpile(job) {
    if (!modules.esbuild) {
      end({ needs: 'esbuild' });
      throw new Error('esbuild is not loaded');
    }
    if (!evloop.esbuild) start(modules.esbuild);
    return evloop.esbuild(job);
  },
});

onmessage = ({ data }) => {
  try {
    if (data.modules) {
      modules = data.modules;
      memory = start(modules.engine);
    } else {
      mount(data.folder, data.files);
      const reply = evloop.answer(JSON.stringify(data.request));
      if (!hasEnded) postMessage({ reply, isBloated: memory.buffer.byteLength > bloated });
    }
  } catch (error) {
    end({ death: deathBy(error) });
  }
};
