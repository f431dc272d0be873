// A module takes messages as soon as it first awaits, even if it has no listener yet.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const source = `await new Promise((resolve) => setTimeout(resolve, 80));
  onmessage = ({ data }) => postMessage('got ' + data);
  postMessage('ready');`;
const worker = new Worker(urlOf(source), { type: 'module' });
worker.postMessage('early');
worker.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'ready') worker.postMessage('late');
};
