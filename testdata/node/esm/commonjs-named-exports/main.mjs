// Node finds a CommonJS file's names by patterns in its text, and copies their values once.
import * as assigned from './assigned.cjs';
import * as literal from './literal.cjs';
import * as passed from './passed-on.cjs';
import path, { join } from 'node:path';
import process from 'node:process';
import { createRequire, isBuiltin } from 'node:module';

for (const namespace of [assigned, literal, passed]) console.log(Object.keys(namespace).join(' '));
assigned.default.a = 2;
console.log(assigned.a, assigned.never);
path.join = null;
console.log(typeof join, process === globalThis.process);
console.log(createRequire(import.meta.url)('./assigned.cjs') === assigned.default, isBuiltin('node:fs'), isBuiltin('fz'));
console.log(Object.keys(import.meta).join(' '), import.meta.main, import.meta.resolve('./a b.js').split('/').pop());
await import('./uses-require.mjs').catch((error) => console.log(error.message));
