// What an error listener throws goes to the parent too.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(urlOf(`onerror = () => { throw new Error('second'); }; throw new Error('first');`));
worker.onerror = (event) => console.log(event.message);
