// A data: URL has no origin, and a blob URL may be revoked once the constructor has returned.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const url = urlOf(`postMessage('from the blob')`);
const worker = new Worker(url);
URL.revokeObjectURL(url);
worker.onmessage = ({ data }) => {
  console.log(data);
  new Worker(url).onerror = (event) => {
    console.log('revoked:', event.constructor.name);
    new Worker('data:text/javascript,postMessage(origin)').onmessage = (answer) => console.log('origin', answer.data);
  };
};
