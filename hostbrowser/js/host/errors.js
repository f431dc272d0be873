'use strict';
// The errors of Web IDL's argument checks. `call` is as in host/web-errors.

const isChromium = require('native/profile').name === 'chromium';

const typeError = (call, text) => new TypeError(require('host/web-errors').within(call, text));

// For an error whose call is not known here, although the browser names it.
const guessed = (text, ErrorClass = TypeError) => new ErrorClass(require('engine/runtime').guessedWords(text));

const ADD_LISTENER = ['EventTarget', 'addEventListener'];
const DISPATCH = ['EventTarget', 'dispatchEvent'];

// The shared libraries name only parameters. These tell the call, and a parameter's position and type.
const PARAMETERS = { listener: [ADD_LISTENER, 2, 'Object'], event: [DISPATCH, 1, 'Event'] };

// Firefox has other words for a method with several signatures.
const OVERLOADED = ['FormData,append', 'FormData,set', 'XMLHttpRequest,open'];

function wrongType(call, position, type, value) {
  if (isChromium) return typeError(call, `parameter ${position} is not of type '${type}'.`);
  const lack = type === 'Function' ? 'is not callable' : `does not implement interface ${type}`;
  return typeError(call, `Argument ${position} ${Object(value) === value ? lack : 'is not an object'}.`);
}

function tooFewArguments(call, wanted, given) {
  if (!isChromium && OVERLOADED.includes(`${call}`))
    return typeError(call, `${given} is not a valid argument count for any overload.`);
  const required = `${wanted} argument${wanted === 1 ? '' : 's'} required, but only ${given}`;
  const text = isChromium ? `${required} present.` : `At least ${required} passed`;
  return call === undefined ? guessed(text) : typeError(call, text);
}

function invalidThis(Class, member = undefined) {
  if (isChromium) return new TypeError('Illegal invocation');
  const text = `'${member ?? 'a member'}' called on an object that does not implement interface ${Class}.`;
  return member === undefined ? guessed(text) : new TypeError(text);
}

function illegalConstructor(Class = undefined) {
  if (!isChromium) return new TypeError('Illegal constructor.');
  return Class === undefined ? new TypeError('Illegal constructor') : typeError([Class], 'Illegal constructor');
}

const NEEDS_NEW = isChromium
  ? "Please use the 'new' operator, this DOM object constructor cannot be called as a function."
  : "'new' is required";

module.exports = {
  coded: (ErrorClass, code, message) => guessed(message, ErrorClass),
  illegalConstructor,
  invalidArgType: (name, type, value) =>
    Object.hasOwn(PARAMETERS, name)
      ? wrongType(...PARAMETERS[name], value)
      : guessed(`${name} is not of type '${type}'.`),
  invalidThis,
  invalidThisOfPromise: (...call) => (isChromium ? typeError(call, 'Illegal invocation') : invalidThis(...call)),
  missingArgs: (...names) => tooFewArguments(undefined, names.length, names.length - 1),
  needsNew: (Class) => typeError([Class], NEEDS_NEW),
  outOfRange: (name) => guessed(`${name} is out of range.`),
  rejectCallback(name, ...args) {
    const call = [require('native/window').scopeName, name];
    throw args.length === 0 ? tooFewArguments(call, 1, 0) : wrongType(call, 1, 'Function', args[0]);
  },
  tooFewArguments,
  wrongType,
};
