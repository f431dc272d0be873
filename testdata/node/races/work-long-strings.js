const a='x'.repeat(2e6)+'a',b='x'.repeat(2e6)+'b';
setTimeout(() => {
  setTimeout(() => console.log('A: 25 ms, set before the work'), 25);
  let n=0; for(let i=0;i<1500;i++) if(a<b) n++;
  setTimeout(() => console.log('B: 1 ms, set after the work'), 1);
}, 1);
