const EventEmitter = require('events');
function attempt(name, work) {
  try {
    console.log(name, work());
  } catch (error) {
    console.log(name, error.name, error.code, error.message);
  }
}

const value = { [Symbol.for('nodejs.util.inspect.custom')]() { throw Error('inner'); }, toString: () => 'plain' };
attempt('emit', () => new EventEmitter().emit('error', value));
