const nothing = undefined;
const attempts = [
  () => (({ size = 1, name }) => size + name)(),
  () => (function ({ size: width = 1 }) {})(),
  () => { const { size = 1 } = nothing; },
  () => { let size; ({ size = 1 } = null); },
  () => { const [{ size }] = []; },
  () => { (([[size]]) => size)([]); },
  () => new Proxy(new Map(), {}).get(1),
  () => 'a'.matchAll(/a/),
  () => 'a'.normalize('x'),
  () => Reflect.construct(1),
  () => Promise.prototype.then.call({ get constructor() { console.log('getter'); } }),
  () => new Function('return { async: async function () { super.x; } }'),
  () => new Function('return async (a, a) => a'),
];
for (const attempt of attempts) {
  try {
    attempt();
    console.log('no error');
  } catch (error) {
    console.log(String(error));
  }
}
