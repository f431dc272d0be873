setTimeout(() => console.log('A 20'), 20);
structuredClone(Array.from({ length: 4e4 }, (_, id) => ({ id })));
setTimeout(() => console.log('B 1'), 1);
