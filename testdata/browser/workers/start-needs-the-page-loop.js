// A worker does not start while the task that made it is still running.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const busy = (delay) => {
  for (const end = performance.now() + delay; performance.now() < end; );
};
const worker = new Worker(urlOf('postMessage(Date.now())'));
busy(200);
const freed = Date.now();
worker.onmessage = ({ data }) => console.log('started after the task:', data >= freed);
