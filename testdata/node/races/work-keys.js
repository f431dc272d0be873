setTimeout(() => console.log('A 20'), 20);
const table = {};
for (let i = 0; i < 6e4; i++) table['k' + i] = i;
Object.entries({ ...table });
setTimeout(() => console.log('B 1'), 1);
