const code = `
  var name = 5;
  postMessage(typeof name);
  try { postMessage(self); } catch (error) { postMessage(error.name); }
  fetch('/relative').catch((error) => postMessage(error.message));`;
const worker = new Worker(URL.createObjectURL(new Blob([code])));
worker.onmessage = ({ data }) => console.log(data);

const view = new Uint8Array(8);
worker.postMessage(view, [view.buffer]);
for (const args of [[view, [view.buffer]], [{}, [view.buffer]], [{ state: new Proxy({}, {}) }], [{ window }]]) {
  try {
    worker.postMessage(...args);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
