// Fields, private members, super inside async code, and subclasses of built-ins.
class Base {
  static count = 0;
  field = console.log('base field');
  #secret = 1;
  constructor() { console.log('base', new.target.name, this.later); }
  static peek(o) { return o.#secret; }
  static has(o) { return #secret in o; }
  async greet() { return `base ${this.#secret}`; }
  async #hidden() { return 'hidden'; }
  reveal() { return this.#hidden(); }
}
class Derived extends Base {
  later = 2;
  bound = async () => this.later + (await super.greet());
  static { console.log('static block', this.name); }
  async greet() { return `derived ${await super.greet()}`; }
}
const derived = new Derived();
derived.greet().then(console.log);
derived.bound().then(console.log);
derived.reveal().then(console.log);
console.log(derived, Base.has({}), derived?.missing?.(), Object.getOwnPropertyNames(Derived.prototype));
try { Base.peek({}); } catch (error) { console.log(String(error)); }
try { Base.peek(undefined); } catch (error) { console.log(error.name); }
class HttpError extends Error {
  constructor(message) { super(message, { cause: 404 }); this.name = 'HttpError'; }
}
const error = new HttpError('lost');
console.log(`${error}`, error.cause, error instanceof Error, error.constructor === HttpError, Object.keys(error), error.stack.split('\n')[0]);
console.log(Object.getOwnPropertyNames(new Error('a')), JSON.stringify(new Error('a')), Error('b').message, Object.getPrototypeOf(TypeError) === Error);
class Lazy extends Promise {}
console.log(Lazy.resolve(1).then() instanceof Lazy, Lazy.resolve(1), class extends Array {}.from([1]).map((x) => x).length);
function* talk() { try { console.log(yield 1); yield 2; } finally { console.log('closed'); } }
const [one, two] = talk();
console.log(one, two, talk().return(3), Object.freeze(Promise.resolve(1)).then(() => {}));
try { throw Object.freeze(new RangeError('frozen')); } catch ({ message }) { console.log(message); }
