// The promise of a task is settled only after the microtasks of its callback.
const chain = (name) => Promise.resolve().then(() => console.log(name, 1)).then(() => console.log(name, 2));
scheduler.postTask(() => (chain('returning'), 'value')).then((value) => console.log(value));
scheduler.postTask(() => { chain('throwing'); throw 'reason'; }).catch((reason) => console.log(reason));
scheduler.postTask(async () => 'async value').then((value) => console.log(value));
