// Throwing into a generator whose delegate has no throw method closes the delegate, and is a TypeError.
const delegate = { next: () => ({ value: 1 }), return: () => (console.log('closed'), {}) };
function* outer() {
  yield* { [Symbol.iterator]: () => delegate };
}
const generator = outer();
generator.next();
try {
  generator.throw(new Error('unseen'));
} catch (error) {
  console.log(String(error));
}
