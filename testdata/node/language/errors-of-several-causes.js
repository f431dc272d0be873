// The engine has one message for each group of these, and V8 several.
class Declared {}
const Unnamed = class {}, holder = { Declared }, symbol = Symbol('s'), registry = new FinalizationRegistry(() => {});
let item, nothing, one = 1;
for (const fault of [
  () => holder.Declared(), () => Declared.call({}), () => Unnamed(),
  () => [1].map(), () => [1].map(1), () => [1].map('1'), () => [1].map(symbol), () => [1].map(new Declared()), () => Array.from([], symbol),
  () => BigInt(5e-324), () => BigInt('1.5'),
  () => ([item] = nothing), () => ([item] = one), () => ([item] = holder),
  () => registry.register({}, 1, 2), () => registry.unregister(symbol.description),
  () => JSON.parse(symbol),
]) {
  try {
    fault();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
