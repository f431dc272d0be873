// An emitter prints its listener table, and can be extended in the ES5 style.
const EventEmitter = require('events');
function Clock() {
  EventEmitter.call(this);
}
require('util').inherits(Clock, EventEmitter);
const clock = new Clock();
console.log(new EventEmitter());
function tick() {}
clock.on('tick', tick).on('tick', tick).once('stop', function stop() {});
console.log(clock);
console.log(clock.listeners('stop'), clock.listenerCount('tick'), EventEmitter.listenerCount(clock, 'stop'));
console.log(Object.keys(EventEmitter.prototype).join(), Clock.super_ === EventEmitter.EventEmitter);
