// What a snippet can see of a Timeout.
const timer = setTimeout(function (word) {
  console.log(this === timer, word, timer._destroyed);
  setImmediate(() => console.log('after', timer._destroyed));
}, 20, 'argument');
timer.note = 'mine';
console.log(typeof timer, timer.constructor.name, timer._idleTimeout, timer._repeat, timer.note, timer.unref().ref() === timer);
const other = setInterval(() => console.log('never'), 5);
other.close();
console.log(other._idleTimeout, other._repeat, other instanceof timer.constructor);
try {
  setTimeout('code');
} catch (error) {
  console.log(error.code);
}
