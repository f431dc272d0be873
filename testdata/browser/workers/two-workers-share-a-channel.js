// Two workers talk over a channel of which the page keeps neither end.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const { port1, port2 } = new MessageChannel();
const producer = new Worker(urlOf('onmessage = ({ data: port }) => [1, 2, 3].forEach((n) => port.postMessage(n));'));
const consumer = new Worker(urlOf('onmessage = ({ data: port }) => (port.onmessage = ({ data }) => postMessage(data * 10));'));
consumer.onmessage = ({ data }) => console.log(data);
producer.postMessage(port1, [port1]);
consumer.postMessage(port2, { transfer: [port2] });
