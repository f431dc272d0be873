// evloop: --vary=3x
// A service that shuts down must finish the requests that it has accepted.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Database {
  open = true;
  rows = [];

  async insert(row) {
    await sleep(5);
    if (!this.open) throw new Error('connection is closed');
    this.rows.push(row);
  }

  async close() {
    await sleep(2);
    this.open = false;
  }
}

class Service {
  accepting = true;

  constructor(db) {
    this.db = db;
  }

  async handle(order) {
    if (!this.accepting) return 503;
    await this.save(order);
    return 201;
  }

  async save(order) {
    await this.db.insert({ table: 'orders', order });
    await this.db.insert({ table: 'audit', order });
  }

  async shutdown() {
    this.accepting = false;
    await sleep(20); // Give requests time to finish.
    await this.db.close();
  }
}

async function main() {
  const service = new Service(new Database());
  const requests = ['A', 'B', 'C'].map((order, i) => sleep(i * 4).then(() => service.handle(order)));
  const stopped = sleep(10).then(() => service.shutdown());
  const [results] = await Promise.all([Promise.allSettled(requests), stopped]);
  const failed = results.filter((result) => result.status === 'rejected');
  console.log(failed.length === 0 ? 'clean shutdown' : `lost ${failed.length} requests`);
  process.exitCode = failed.length === 0 ? 0 : 1;
}

main();
