function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

setTimeout(() => console.log('timer'), 10);
setImmediate(() => console.log('immediate'));
console.log(fibonacci(38));
