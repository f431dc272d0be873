const spell = (...parts) => parts.join('');
const scope = (0, eval)('this');
const own = (name) => Object.prototype.hasOwnProperty.call(scope, name);
console.log(own(spell('Mutation', 'Observer')), own(spell('request', 'AnimationFrame')), own(spell('Go', 'Error')));
console.log(Object[spell('ke', 'ys')](scope).slice(0, 12).join());
console.log(delete scope[spell('queue', 'Microtask')], spell('queue', 'Microtask') in scope);
console.log(Object.getOwnPropertyNames(Map.prototype).join());
