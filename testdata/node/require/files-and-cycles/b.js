const a = require('./a');
console.log('b sees', a.early, a.late);
process.nextTick(() => console.log('then', a.late));
