// A worker has its own globals, name and clock.
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
function describe() {
  postMessage([typeof window, typeof document, typeof alert, typeof localStorage, typeof requestIdleCallback].join());
  postMessage([typeof SharedArrayBuffer, typeof SharedWorker, typeof Worker, typeof fetch, typeof scheduler].join());
  postMessage([self, navigator, self instanceof WorkerGlobalScope, self instanceof EventTarget, self === globalThis].join());
  postMessage([name, location.protocol, Object.hasOwn(self, 'postMessage'), Object.hasOwn(self, 'fetch')].join());
  postMessage([self.constructor.name, navigator.hardwareConcurrency > 0, 'cookieEnabled' in navigator].join());
  postMessage('a clock of its own: ' + (performance.now() < 250));
  try {
    document.title;
  } catch (error) {
    postMessage(error.name);
  }
}
setTimeout(() => {
  new Worker(urlOf(`(${describe})()`), { name: 'helper' }).onmessage = ({ data }) => console.log(data);
}, 250);
