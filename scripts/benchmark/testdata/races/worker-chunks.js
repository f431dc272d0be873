// Workers encode the chunks of a text, and the result must be in the text's order.
const assert = require('node:assert');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

function encode(text) {
  return text.replace(/(.)\1*/g, (run, letter) => `${run.length}${letter}`);
}

function encodeInParallel(chunks) {
  return new Promise((resolve, reject) => {
    const parts = [];
    let remaining = chunks.length;
    chunks.forEach((chunk) => {
      const worker = new Worker(__filename, { workerData: chunk });
      worker.once('error', reject);
      worker.once('message', (part) => {
        parts.push(part);
        if (--remaining === 0) resolve(parts.join(''));
      });
    });
  });
}

async function main() {
  const chunks = ['aaabb', 'cdddd', 'eeffg'];
  const encoded = await encodeInParallel(chunks);
  assert.strictEqual(encoded, chunks.map(encode).join(''));
  console.log(encoded);
}

if (isMainThread) {
  main();
} else {
  parentPort.postMessage(encode(workerData));
}
