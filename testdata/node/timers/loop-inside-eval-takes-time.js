setTimeout(() => console.log('timeout'), 20);
setImmediate(() => console.log('immediate'));
eval('let sum = 0; for (let i = 0; i < 2e8; i++) sum += i;');
