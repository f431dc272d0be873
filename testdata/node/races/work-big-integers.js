setTimeout(() => console.log('A 20'), 20);
let product = 1n;
for (let i = 1n; i < 12000n; i++) product *= i;
setTimeout(() => console.log('B 1'), 1);
