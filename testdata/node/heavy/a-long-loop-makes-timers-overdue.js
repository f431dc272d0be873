setTimeout(() => console.log('timer'), 5);
setImmediate(() => console.log('immediate'));

let sum = 0;
for (let i = 0; i < 2e8; i++) sum += i;
console.log(sum);
