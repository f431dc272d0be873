// An error that nobody cancels passes each Worker object and each global scope above it.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const inner = urlOf('\nthrow new TypeError("deep");');
const worker = new Worker(
  urlOf(`onerror = (message, file, line, column, error) => void postMessage('middle scope: ' + [message, line, error]);
    new Worker('${inner}').onerror = (event) => postMessage('inner object: ' + event.message);`),
);
worker.onmessage = ({ data }) => console.log(data);
worker.onerror = (event) => console.log('outer object:', event.filename === inner, event.error, event.cancelable);
addEventListener('error', (event) => console.log('window:', event.message, event.lineno, event.error));
