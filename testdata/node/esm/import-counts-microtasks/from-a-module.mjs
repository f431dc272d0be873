// The same counts when an ES module calls import().
import measure from './measure.cjs';

measure((specifier, options) => (options ? import(specifier, options) : import(specifier)));
