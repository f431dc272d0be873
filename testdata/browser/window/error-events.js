// What onerror and error listeners are told.
window.onerror = function (message, source, line, column, error) {
  console.log(arguments.length, message, source.endsWith('/error-events.js'), line, typeof column, String(error));
  return error === 'text';
};
addEventListener('error', (event) => console.log(event.constructor.name, event.isTrusted, event.cancelable, event.defaultPrevented, event === window.event));
reportError(new RangeError('reported'));
console.log('after reportError');
setTimeout(() => { throw new TypeError('typed'); });
setTimeout(() => { throw 'text'; });
setTimeout(() => { throw 42; });
setTimeout(() => { throw null; });
