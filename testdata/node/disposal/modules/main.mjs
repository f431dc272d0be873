import { describe } from './database.mjs';
import './sibling.mjs';
import './typed.mts';

console.log('main', describe());
using timer = setTimeout(() => console.log('never'), 1);
await import('./failing.mjs').catch((error) => console.log(error.name, error.error, error.suppressed));
