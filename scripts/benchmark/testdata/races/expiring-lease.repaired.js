// A lease can expire while its holder works, and a late write must not replace a newer one.
const assert = require('node:assert');

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class LeaseService {
  holder = null;
  issued = 0;

  async acquire(ttl) {
    while (this.holder) await sleep(10);
    const lease = { token: ++this.issued };
    lease.timer = setTimeout(() => this.release(lease), ttl);
    this.holder = lease;
    return lease;
  }

  release(lease) {
    clearTimeout(lease.timer);
    if (this.holder === lease) this.holder = null;
  }
}

const storage = {
  report: null,
  highestToken: 0,
  write(report, token) {
    if (token < this.highestToken) return;
    this.highestToken = token;
    this.report = report;
  },
};

async function buildReport(revision) {
  await sleep(10); // evloop: takes 5ms..60ms
  return { revision };
}

const leases = new LeaseService();

async function publish() {
  const lease = await leases.acquire(30);
  try {
    const report = await buildReport(lease.token);
    storage.write(report, lease.token);
  } finally {
    leases.release(lease);
  }
}

Promise.all([publish(), publish()]).then(() => {
  assert.strictEqual(storage.report.revision, 2, 'the newest report is kept');
  console.log('published revision', storage.report.revision);
});
