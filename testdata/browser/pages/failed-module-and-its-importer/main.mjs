// Which import() rejects first: that of the module that fails, or that of a module that waits for it.
globalThis.failure = new Promise((resolve, reject) => (globalThis.fail = reject));
const started = new Promise((resolve) => (globalThis.started = resolve));
import('./failing.mjs').catch(() => console.log('failing'));
await started;
import('./importer.mjs').catch(() => console.log('importer'));
