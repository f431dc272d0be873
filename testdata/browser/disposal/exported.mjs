// V8 never disposes of a resource that is exported.
const resource = (name) => ({ [Symbol.dispose]: () => console.log(`${name} disposed`) });
using kept = resource('kept'), shared = resource('shared');
await using awaited = resource('awaited');
export { shared, awaited as other };
{
  using shared = resource('inner');
}
Promise.resolve().then(() => console.log('tick'));
