// A burst of requests is answered in order, with a checkpoint after each answer.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(urlOf('onmessage = async ({ data }) => postMessage(await (data * data));'));
worker.onmessage = ({ data }) => {
  console.log('square', data);
  queueMicrotask(() => console.log('after', data));
};
for (let i = 0; i < 10; i++) worker.postMessage(i);
