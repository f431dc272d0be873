// A queue with limited concurrency says 'drain' when all its jobs are done.
const { EventEmitter } = require('node:events');

class JobQueue extends EventEmitter {
  constructor(worker, concurrency) {
    super();
    this.worker = worker;
    this.concurrency = concurrency;
    this.pending = [];
    this.running = 0;
  }

  push(job) {
    this.pending.push(job);
    this.next();
  }

  next() {
    while (this.running < this.concurrency && this.pending.length > 0) {
      const job = this.pending.shift();
      this.running++;
      this.worker(job, () => {
        this.running--;
        if (this.running === 0 && this.pending.length === 0) this.emit('drain');
        else this.next();
      });
    }
  }
}

const thumbnails = {};

function resize(job, done) {
  setTimeout(() => {
    thumbnails[job.name] = job.name.replace('.png', '.thumb.png');
    done();
  }, 5 + Math.random() * 10);
}

const images = ['a.png', 'b.png', 'c.png', 'd.png', 'e.png'];
const queue = new JobQueue(resize, 2);

queue.once('drain', () => {
  const missing = images.filter((name) => !thumbnails[name]);
  if (missing.length > 0) {
    console.error('published without', missing.join(', '));
    process.exitCode = 1;
  } else {
    console.log(`published ${images.length} thumbnails`);
  }
});

images.forEach((name) => queue.push({ name }));
