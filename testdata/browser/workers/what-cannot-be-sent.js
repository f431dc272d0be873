// Each fault of a message or of the constructor throws at once.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(urlOf(''));
const buffer = new ArrayBuffer(1);
for (const attempt of [
  () => worker.postMessage(),
  () => worker.postMessage({ run() {} }),
  () => worker.postMessage(document.body),
  () => worker.postMessage(new Event('click')),
  () => worker.postMessage(worker),
  () => worker.postMessage(1, '*'),
  () => worker.postMessage(1, [1]),
  () => worker.postMessage(1, [new Uint8Array(1)]),
  () => worker.postMessage(1, [buffer, buffer]),
  () => [1, 2].forEach(() => worker.postMessage(buffer, [buffer])),
  () => worker.postMessage(buffer),
  () => new Worker(),
  () => new Worker('http://'),
  () => new Worker(urlOf(''), { type: 'esm' }),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
