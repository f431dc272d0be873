const AsyncFunction = (async () => {}).constructor;
for (const code of ['using a = null', 'await using a = null', 'for (using a of []);', 'var using, a; using\na = 1; for (using of []);']) {
  try {
    AsyncFunction(code);
    console.log('compiles');
  } catch (error) {
    console.log(error.name);
  }
}
console.log(typeof DisposableStack, typeof SuppressedError, Symbol.dispose in [].values());
