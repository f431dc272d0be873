let s='x'.repeat(1e6);
setTimeout(() => {
  setTimeout(() => console.log('A: 25 ms, set before the work'), 25);
  let n=0; for(let i=0;i<300;i++){s+='y'; n+=s.charCodeAt(i)}
  setTimeout(() => console.log('B: 1 ms, set after the work'), 1);
}, 1);
