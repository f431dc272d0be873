// A port that arrives with three messages hands over one, and then the others as each browser does.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const busy = (delay) => {
  for (const end = performance.now() + delay; performance.now() < end; );
};
const worker = new Worker(
  urlOf(`onmessage = ({ ports: [port] }) => {
    (${busy})(50);
    port.onmessage = ({ data }) => {
      postMessage(data);
      setTimeout(() => postMessage('timer of ' + data));
    };
  };`),
);
worker.onmessage = ({ data }) => console.log(data);
const { port1, port2 } = new MessageChannel();
for (const text of ['a', 'b', 'c']) port1.postMessage(text);
worker.postMessage('go', [port2]);
