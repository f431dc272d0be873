;
setTimeout(() => {
  setTimeout(() => console.log('A: 25 ms, set before the work'), 25);
  for(let i=0;i<15000;i++) try{null.x}catch{}
  setTimeout(() => console.log('B: 1 ms, set after the work'), 1);
}, 1);
