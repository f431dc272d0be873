// Chromium queues early messages only after the script has ended, and Firefox as they are sent.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(urlOf(`setTimeout(() => postMessage('timer')); onmessage = ({ data }) => postMessage(data);`));
worker.onmessage = ({ data }) => console.log(data);
for (const text of ['a', 'b', 'c']) worker.postMessage(text);
