// Each browser has its own words for a message that cannot be sent.
const attempt = (action) => { try { action(new MessageChannel().port1); console.log('done'); } catch (error) { console.log(`${error.name}: ${error.message}`); } };
attempt(() => postMessage());
attempt((port) => port.postMessage());
attempt(() => new BroadcastChannel());
attempt(() => structuredClone());
attempt(() => postMessage(1, 'nonsense'));
attempt(() => postMessage(() => 1));
attempt((port) => port.postMessage(Symbol('a')));
attempt(() => structuredClone({ a: Promise.resolve() }));
attempt(() => structuredClone(new WeakMap()));
attempt((port) => port.postMessage(1, [port]));
attempt((port) => postMessage(1, '*', [port, port]));
attempt((port) => structuredClone(port));
attempt((port) => [1, 2].map((value) => structuredClone(value, { transfer: [port] })));
attempt((port) => (port.close(), structuredClone(1, { transfer: [port] })));
attempt(() => { const channel = new BroadcastChannel('a'); channel.close(); channel.postMessage(1); });
