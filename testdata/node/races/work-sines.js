setTimeout(() => console.log('A 20'), 20);
let sum = 0;
for (let i = 0; i < 2e6; i++) sum += Math.exp(i / 1e6);
setTimeout(() => console.log('B 1'), 1);
