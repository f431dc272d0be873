// The pool can answer between a timer's callback and the poll phase that follows it.
const fs = require('fs');
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  fs.stat(__filename, () => console.log('stat'));
}, 10);
