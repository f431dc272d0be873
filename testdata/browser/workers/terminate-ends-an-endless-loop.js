// A worker that never returns can be terminated, and one that has not started never does.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(urlOf(`postMessage('spinning'); for (;;);`));
worker.onmessage = ({ data }) => {
  console.log(data);
  setTimeout(() => {
    worker.terminate();
    console.log('terminated');
  }, 20);
};
new BroadcastChannel('news').onmessage = ({ data }) => console.log(data);
new Worker(urlOf(`new BroadcastChannel('news').postMessage('never')`)).terminate();
