setTimeout(() => console.log('A 20'), 20);
/^(a+)+$/.test('a'.repeat(23) + '!');
setTimeout(() => console.log('B 1'), 1);
