class __dirname {}
console.log(typeof module, __dirname.name);
