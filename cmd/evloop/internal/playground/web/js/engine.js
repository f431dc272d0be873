// The page's side of the worker: it loads the modules, and replaces a worker that is stuck, dead or busy with old work.

/** How long a request that nobody waits for may go on. A new worker has much to set up again, on a phone above all. */
const patience = 800;
/** How long after its timeout the engine may take to notice it. */
const grace = 2000;

const policy = globalThis.trustedTypes?.createPolicy('workers', { createScriptURL: (name) => BUILD.assets[name].url });
const startWorker = (name) => new Worker(policy?.createScriptURL(name) ?? BUILD.assets[name].url, { type: 'module' });

const moduleNames = { engine: 'the engine', esbuild: 'the parser for TypeScript, JSX and syntax errors' };

function load(name, onProgress) {
  const { url, bytes } = BUILD.assets[`${name}.bin`];
  const report = (received) => onProgress({ what: moduleNames[name], received, bytes });
  const loader = startWorker('loader.js');
  report(0);
  return new Promise((resolve, reject) => {
    const fail = (why) => reject(new Error(`The playground could not load ${moduleNames[name]}: ${why}.`));
    loader.onerror = () => fail('its script is missing');
    loader.onmessage = ({ data }) => {
      if (data.module) resolve(data.module);
      else if (data.error) fail(data.error.replace(/\.$/, ''));
      else report(data.received);
    };
    loader.postMessage(url);
  }).finally(() => {
    loader.terminate();
    onProgress(undefined);
  });
}

export class Engine {
  /** It is told of a download as { what, received, bytes }, and of its end with nothing. */
  onProgress = () => {};
  #modules = {};
  #loading = {};
  #worker;
  #queue = Promise.resolve();

  /**
   * Resolves to a playground.Reply. If the worker fails, that has only a problem, which is marked isDeath. It rejects
   * once the signal is aborted. Files holds the texts in the working folder, by name.
   */
  ask(request, { files = {}, folder = '/playground', signal = new AbortController().signal } = {}) {
    const answer = this.#queue.then(() => this.#serve({ request, files, folder }, signal));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  #load(name) {
    return (this.#loading[name] ??= load(name, (progress) => this.onProgress(progress)).then(
      (module) => (this.#modules[name] = module),
      (error) => {
        delete this.#loading[name];
        throw error;
      },
    ));
  }

  async #serve(message, signal) {
    let ending = { needs: 'engine' };
    try {
      while (ending.needs) {
        await unlessAborted(this.#load(ending.needs), signal);
        this.#worker ??= this.#newWorker();
        ending = await this.#exchange(message, signal);
        if (ending.reply && !ending.isBloated) break;
        this.#worker.terminate();
        this.#worker = undefined;
      }
    } catch (error) {
      ending = { death: error.message };
    }
    signal.throwIfAborted();
    if (ending.reply) return JSON.parse(ending.reply);
    return { problem: { message: ending.death, isDeath: true }, timedOut: ending.timedOut };
  }

  #newWorker() {
    const worker = startWorker('worker.js');
    worker.postMessage({ modules: this.#modules });
    return worker;
  }

  #exchange(message, signal) {
    const started = performance.now();
    let watchdog, dismissal, onAbort;
    return new Promise((resolve) => {
      onAbort = () => (dismissal = setTimeout(() => resolve({}), started + patience - performance.now()));
      signal.addEventListener('abort', onAbort);
      const stuck = (limit) => ({
        death: `The run took more than ${limit / 1000}s of real time (--timeout), and had to be ended. A regular expression that backtracks can do that.`,
        timedOut: true,
      });
      this.#worker.onerror = (event) =>
        resolve({ death: `The engine’s worker failed: ${event.message ?? 'its script is missing'}.` });
      this.#worker.onmessage = ({ data }) => {
        clearTimeout(watchdog);
        if (!('armed' in data)) resolve(data);
        else if (data.armed)
          watchdog = setTimeout(() => resolve(stuck(data.armed)), Math.min(data.armed + grace, 2 ** 31 - 1));
      };
      this.#worker.postMessage(message);
    }).finally(() => {
      signal.removeEventListener('abort', onAbort);
      clearTimeout(watchdog);
      clearTimeout(dismissal);
    });
  }
}

function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}
