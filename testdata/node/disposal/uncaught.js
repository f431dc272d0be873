using file = { [Symbol.dispose]: () => console.log('disposed') };
process.on('exit', (code) => console.log('exit', code));
null.property;
