// Firefox stops a worker at once. Chromium lets it finish the tasks that it has, but hears no more of it.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const busy = (delay) => {
  for (const end = performance.now() + delay; performance.now() < end; );
};
const worker = new Worker(
  urlOf(`onmessage = ({ ports: [port] }) => {
    port.postMessage('begins');
    (${busy})(120);
    postMessage('to the Worker object');
    port.postMessage('ends');
    setTimeout(() => port.postMessage('timer'));
  };`),
);
const { port1, port2 } = new MessageChannel();
worker.onmessage = port1.onmessage = ({ data }) => {
  console.log(data);
  worker.terminate();
};
worker.postMessage('go', [port2]);
