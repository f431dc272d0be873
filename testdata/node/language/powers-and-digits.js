let inexact = 0;
for (let exponent = -20; exponent <= 22; exponent++) if (Math.log10(Number(`1e${exponent}`)) !== exponent) inexact++;
console.log(inexact, Math.log10(0), Math.log10(-1), Math.log10(Infinity), Math.log10('1000'));

let sum = 0;
for (let i = 0; i < 1e5; i++) sum += Math.floor(Math.log10(1e15 + (i & 0)));
console.log(sum);

let large = 10, big = 3n;
large **= 308;
big **= 3n;
console.log(large, String(big));
