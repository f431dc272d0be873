const { EventEmitter, getEventListeners, once } = require('events');

const emitter = new EventEmitter();
const { signal } = new AbortController();
once(emitter, 'ready', { signal });
console.log(emitter.listeners('ready'), emitter.listeners('error'), getEventListeners(signal, 'abort'));
