// The messages for destructuring and iterating what cannot be.
const attempts = [
  () => { const { a } = undefined; },
  () => { const { a } = null; },
  () => { let o; const { a, b } = o; },
  () => { const o = {}; const { a } = o.p; },
  () => { const f = () => {}; const { a } = f(); },
  () => { (function ({ a }) {})(); },
  () => { let o; const {} = o; },
  () => { let o; const [a] = o; },
  () => { const [a] = null; },
  () => { const [a] = undefined; },
  () => { const [a] = {}; },
  () => { const [a] = 1; },
  () => { const o = {}; const [a] = o; },
  () => { const f = () => {}; const [a] = f(); },
  () => { (function ([a]) {})(); },
  () => { const o = {}; for (const x of o); },
  () => { let o; for (const x of o); },
  () => { for (const x of 5); },
  () => { for (const x of { a: 1 }); },
  () => { const o = {}; for (const x of o.p); },
  () => { const f = () => 1; for (const x of f()); },
  () => { const o = {}; [...o]; },
  () => { let o; [...o]; },
  () => { const o = {}; Math.max(...o); },
  () => { let o; Math.max(...o); },
  () => { new Map([1]); },
  () => { new Map(1); },
  () => { new Set(1); },
  () => { new Set({}); },
  () => { Array.from(undefined); },
  () => { Array.from(null); },
  () => { const o = { [Symbol.iterator]: () => ({ next: () => 1 }) }; [...o]; },
  () => { function* g() { i.next(); } const i = g(); i.next(); },
];
attempts.forEach((attempt, index) => {
  try {
    attempt();
    console.log(`${index}`, 'no error');
  } catch (error) {
    console.log(`${index}`, String(error));
  }
});
