const s='['+'{"a":1},'.repeat(1e6);
setTimeout(() => {
  setTimeout(() => console.log('A: 25 ms, set before the work'), 25);
  try{JSON.parse(s)}catch{}
  setTimeout(() => console.log('B: 1 ms, set after the work'), 1);
}, 1);
