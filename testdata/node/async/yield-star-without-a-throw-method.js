async function main() {
  for (const symbol of [Symbol.asyncIterator, Symbol.iterator]) {
    const outer = (async function* () {
      yield* { [symbol]: () => ({ next: () => ({ done: false }) }) };
    })();
    await outer.next();
    await outer.throw('thrown').catch((error) => console.log(String(error)));
  }
}
main();
