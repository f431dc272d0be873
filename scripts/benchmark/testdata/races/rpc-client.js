// A client sends several calls over one channel, and each must get its own answer.
const assert = require('node:assert');
const { MessageChannel } = require('node:worker_threads');

function serve(port, methods) {
  port.on('message', async ({ id, method, params }) => {
    port.postMessage({ id, result: await methods[method](...params) });
  });
}

class Client {
  nextId = 1;
  pending = [];

  constructor(port) {
    this.port = port;
    port.on('message', ({ result }) => this.pending.shift()(result));
  }

  call(method, ...params) {
    return new Promise((resolve) => {
      const id = this.nextId++;
      this.pending.push(resolve);
      this.port.postMessage({ id, method, params });
    });
  }
}

const stock = { apple: 3, pear: 0, plum: 12 };
const { port1, port2 } = new MessageChannel();

serve(port2, {
  async count(item) {
    await new Promise((resolve) => setTimeout(resolve, 5)); // evloop: takes 2ms..20ms
    return stock[item];
  },
});

async function main() {
  const client = new Client(port1);
  const counts = await Promise.all(Object.keys(stock).map((item) => client.call('count', item)));
  port1.close();
  assert.deepStrictEqual(counts, Object.values(stock));
  console.log(counts);
}

main();
