const Saved = Int32Array;
const memory = new global['Shared' + 'ArrayBuffer'](8);
new Saved(memory)[1] = 7;
console.log(Atomics.load(new Int32Array(memory), 1), Saved === Int32Array);
