const isPrime = (n) => {
  for (let divisor = 2; divisor <= Math.sqrt(n); divisor++) {
    if (n % divisor === 0) return false;
  }
  return n > 1;
};

let found = 0;
function batch(from) {
  for (let n = from; n < from + 250_000; n++) if (isPrime(n)) found++;
  console.log(from, found);
  if (from < 750_000) setImmediate(batch, from + 250_000);
}
batch(0);
process.nextTick(() => console.log('tick'));
