// How many microtasks pass between import() and a module's body, and between that and the caller's then.
require('./measure.cjs')((specifier, options) => (options ? import(specifier, options) : import(specifier)));
