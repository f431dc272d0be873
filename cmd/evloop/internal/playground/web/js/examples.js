// Each example shows one thing, in the view that shows it best.

export const examples = [
  {
    title: 'Timers, promises and await',
    code: `console.log('start');

setTimeout(() => console.log('timeout'), 0);

async function load() {
  console.log('loading');
  await null;
  console.log('loaded');
}
load();

Promise.resolve().then(() => console.log('then'));

console.log('end');
`,
  },
  {
    title: 'Returning a promise costs turns',
    place: 'view=why&why=1,2',
    code: `async function plain() {
  return 'plain';
}
async function wrapped() {
  return Promise.resolve('wrapped');
}

wrapped().then(console.log);
plain().then(console.log);
`,
  },
  {
    title: 'setTimeout against setImmediate',
    place: 'view=orders',
    code: `setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
`,
  },
  {
    title: 'nextTick in a script and a module',
    place: 'view=hosts',
    compared: 'node-cjs node-esm',
    code: `Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('sync');
`,
  },
  {
    title: 'What Node 11 changed',
    place: 'view=hosts',
    code: `for (const name of ['first', 'second']) {
  setTimeout(() => {
    console.log(name, 'timer');
    Promise.resolve().then(() => {
      console.log(name, 'promise');
    });
  }, 10);
}
`,
  },
  {
    title: 'A lost update',
    place: 'view=orders',
    code: `let balance = 100;

const latency = () => new Promise((done) => {
  setTimeout(done, 10); // evloop: takes 1ms..40ms
});

async function deposit(amount) {
  await latency();
  const before = balance;
  await latency();
  balance = before + amount;
}

Promise.all([deposit(10), deposit(20)]).then(() => {
  console.log('balance', balance);
});
`,
  },
  {
    title: 'A real click and click()',
    markup: `<div id="card">
  <button id="buy">Buy</button>
</div>
`,
    clicks: '#buy',
    code: `for (const id of ['buy', 'card']) {
  document.getElementById(id).onclick = () => {
    console.log(id, 'listener');
    queueMicrotask(() => console.log(id, 'microtask'));
  };
}

console.log('-- by script');
document.getElementById('buy').click();
queueMicrotask(() => console.log('-- by the user'));
`,
  },
  {
    title: 'A message that is never painted',
    language: 'html',
    clicks: '#save',
    code: `<button id="save">Save</button>
<p id="state">Ready</p>

<script>
  const state = document.querySelector('#state');
  const save = document.querySelector('#save');

  save.onclick = async () => {
    state.textContent = 'Saving';
    await null; // A microtask lets no frame in.
    state.textContent = 'Saved';
    requestAnimationFrame(() => {
      console.log('frame:', state.textContent);
    });
  };
</script>
`,
  },
  {
    title: 'An interval that never ends',
    flags: '--until=3500ms',
    code: `let seconds = 0;
setInterval(() => console.log(++seconds), 1000);
`,
  },
  {
    title: 'TypeScript: forEach does not wait',
    language: 'ts',
    code: `type Job = { name: string; ms: number };

const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

const jobs: Job[] = [
  { name: 'slow', ms: 200 },
  { name: 'quick', ms: 100 },
];

jobs.forEach(async ({ name, ms }) => {
  await sleep(ms);
  console.log(name);
});
console.log('all done?');
`,
  },
];
