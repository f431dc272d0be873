// A boxed primitive is coloured as a whole, and what follows it keeps its colours.
const { inspect } = require('util');
const values = [new Number(1), 2, new String('a'), 'b', Object.assign(new Boolean(true), { key: 3 }), null];
for (const value of values) console.log(JSON.stringify(inspect([value, 4], { colors: true })));
console.log(inspect([new Number(1), 2], { stylize: (text, role) => (role === 'number' ? `<${text}>` : text) }));
