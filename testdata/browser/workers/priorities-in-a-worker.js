// A worker has the scheduler too.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(
  urlOf(`for (const priority of ['background', 'user-visible', 'user-blocking']) {
    scheduler.postTask(() => postMessage(priority), { priority });
  }`),
);
worker.onmessage = ({ data }) => console.log(data);
