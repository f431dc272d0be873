const x=7n**1000000n,y=3n**800000n;
setTimeout(() => {
  setTimeout(() => console.log('A: 25 ms, set before the work'), 25);
  globalThis.z=x/y;
  setTimeout(() => console.log('B: 1 ms, set after the work'), 1);
}, 1);
