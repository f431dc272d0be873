// typeof tells a global that a release has from one that it lacks, whether or not it is modelled.
const names = 'global process Buffer fetch queueMicrotask structuredClone AbortController CustomEvent performance ' +
  'crypto navigator WebSocket MessageChannel TextEncoder URL atob File window document self GLOBAL reportError';
for (const name of names.split(' ')) console.log(name, typeof global[name], name in global);
console.log(Object.keys(global).join(' '), String(global), global.global === global);
try {
  document.title;
} catch (error) {
  console.log(error.name, error.message);
}
