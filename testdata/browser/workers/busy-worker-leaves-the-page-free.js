// The page runs its timers while a worker is busy.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const busy = (delay) => {
  for (const end = performance.now() + delay; performance.now() < end; );
};
const worker = new Worker(urlOf(`postMessage('begins'); (${busy})(150); postMessage('ends');`));
worker.onmessage = ({ data }) => {
  console.log('worker', data);
  if (data === 'begins') setTimeout(() => console.log('timer'), 10);
};
