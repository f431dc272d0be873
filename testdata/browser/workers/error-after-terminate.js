const source = `onmessage = () => { postMessage('busy'); for (const end = Date.now() + 100; Date.now() < end; ); missing(); }`;
const worker = new Worker(URL.createObjectURL(new Blob([source])));
worker.onerror = (event) => {
  event.preventDefault();
  console.log('error');
};
worker.onmessage = (event) => {
  worker.terminate();
  console.log(event.data);
};
worker.postMessage(0);
