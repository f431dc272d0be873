// Firefox runs microtasks after a listener in the worker, before it tells the parent.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(
  urlOf(`onerror = () => void postMessage('listener');
    queueMicrotask(() => postMessage('microtask'));
    throw new Error('boom');`),
);
worker.onmessage = ({ data }) => console.log(data);
worker.onerror = () => console.log('error event');
