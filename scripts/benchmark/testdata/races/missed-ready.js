// An application starts once it has its configuration and its broker is connected.
const { EventEmitter, once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');

class Broker extends EventEmitter {
  connected = false;
  topics = [];

  connect() {
    const handshake = sleep(25); // evloop: takes 3ms..100ms
    handshake.then(() => {
      this.connected = true;
      this.emit('ready');
    });
    return this;
  }

  async subscribe(topic) {
    await sleep(2); // evloop: takes 1ms..20ms
    this.topics.push(topic);
  }
}

async function loadConfig() {
  await sleep(5); // evloop: takes 1ms..40ms
  return { topics: ['orders', 'refunds', 'invoices'] };
}

let started = false;

async function start() {
  const broker = new Broker().connect();
  const config = await loadConfig();
  await once(broker, 'ready');
  await Promise.all(config.topics.map((topic) => broker.subscribe(topic)));
  started = true;
  console.log(`listening to ${broker.topics.length} topics`);
}

process.on('exit', () => {
  if (started) return;
  console.error('the application never started');
  process.exitCode = 1;
});

start();
