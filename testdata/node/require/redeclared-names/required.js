const exports = typeof require;
console.log(exports);
