const { AsyncLocalStorage } = require('async_hooks');
const dc = require('diagnostics_channel');
const store = new AsyncLocalStorage();
const plain = dc.channel('shop');
const listener = (message, name) => console.log(name, message, store.getStore());
console.log(plain.hasSubscribers, plain === dc.channel('shop'));
dc.subscribe('shop', listener);
plain.bindStore(store, (message) => `${message}!`);
plain.publish('open');
plain.runStores('sale', (n) => console.log(n, store.getStore()), null, 2);
console.log(dc.unsubscribe('shop', listener), dc.unsubscribe('shop', listener), dc.hasSubscribers('other'));
const traced = dc.tracingChannel('order');
traced.subscribe(Object.fromEntries(['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map((event) => [event, (context) => console.log(event, context.result)])));
traced.traceSync(() => 1, {});
try { traced.traceSync(() => { throw new Error('no'); }, {}); } catch (error) { console.log(error.message); }
traced.traceCallback((done) => setImmediate(done, null, 3), -1, {}, null, (error, n) => console.log('called back', n));
