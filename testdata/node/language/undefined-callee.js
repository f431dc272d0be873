// A name that is not defined fails before the arguments of its call are evaluated. A value that is no function fails after.
const one = 1;
for (const call of [
  () => missing(console.log('argument')),
  () => missing('text', alsoMissing),
  () => missing(...[console.log('spread')]),
  () => new Missing(console.log('new')),
  () => one(console.log('not a function')),
  () => one.method(console.log('no method')),
]) {
  try {
    call();
  } catch (error) {
    console.log(error.message);
  }
}
(async () => missing(await console.log('await')))().catch((error) => console.log(error.message));
Object.defineProperty(globalThis, 'lazy', { get: () => (console.log('read'), String) });
lazy(one);
with ({ value: 2, method() { return this.value; } }) console.log(method(one), (() => method())());
