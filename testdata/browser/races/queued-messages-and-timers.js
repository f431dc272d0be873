// Chromium has queued all of the messages before the first runs. Firefox queues each as the last begins.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const busy = (delay) => {
  for (const end = performance.now() + delay; performance.now() < end; );
};
const worker = new Worker(urlOf(`onmessage = () => [...'abc'].forEach((text) => postMessage(text)); postMessage('up');`));
worker.onmessage = () => {
  worker.onmessage = ({ data }) => {
    console.log(data);
    setTimeout(() => console.log('timer of', data));
  };
  worker.postMessage('go');
  busy(100);
};
