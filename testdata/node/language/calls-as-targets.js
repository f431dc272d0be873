const f = () => console.log('called');
const right = () => console.log('never');
for (const attempt of [
  () => (f() = right()),
  () => (f() >>>= right()),
  () => f()++,
  () => --f(),
  () => (true ? f() = 1 : 2),
  () => f(f()() = 1),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(`${attempt}`, error.name, error.name === 'ReferenceError' && error.message);
  }
}
console.log(`${async function load() { await import('fs'); }}`, `${class { m = () => import('fs') }}`);
