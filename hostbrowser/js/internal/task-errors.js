'use strict';
// How each browser words the errors of the scheduler, signals and messages. `call` is as in host/web-errors.

const { domException } = require('engine/web-interface');
const profile = require('native/profile');

const within = (call, text) => require('host/web-errors').within(call, text);
const lowerFirst = (text) => text[0].toLowerCase() + text.slice(1);

// A `place` is [dictionary, member], or undefined for the first argument.
const WORDINGS = {
  chromium: {
    reading: (place) => (place ? `Failed to read the '${place[1]}' property from '${place[0]}': ` : ''),
    notPriority: (value, place) =>
      `${words.reading(place)}The provided value '${value}' is not a valid enum value of type TaskPriority.`,
    notDelay: (value, place) =>
      `${words.reading(place)}Value is ${
        Number.isFinite(value) ? "outside the 'unsigned long long' value range" : "not of type 'unsigned long long'"
      }.`,
    notSignal: (value, place) => `${words.reading(place)}Failed to convert value to 'AbortSignal'.`,
    priorityIsChanging: 'Cannot change priority when a prioritychange event is in progress.',
    notOrigin: (call, text) => within(call, `Invalid target origin '${text}' in a call to 'postMessage'.`),
    closedChannel: (call) => within(call, 'Channel is closed'),
    notCloned: within,
    sourcePort: (call, index) => within(call, `Port at index ${index} contains the source port.`),
    repeatedPort: (call, index) => within(call, `Message port at index ${index} is a duplicate of an earlier port.`),
    detachedPort: (call, index) => within(call, `Port at index ${index} is already neutered.`),
    repeatedBuffer: (call, index) =>
      within(call, `ArrayBuffer at index ${index} is a duplicate of an earlier ArrayBuffer.`),
    detachedBuffer: (call, index) => within(call, `ArrayBuffer at index ${index} is already detached.`),
    detachedView: (call) => within(call, 'An ArrayBuffer is detached and could not be cloned.'),
    notTransferable: (call, index) => within(call, `Value at index ${index} does not have a transferable type.`),
    notTransferList: 'Overload resolution failed.',
    primitiveInTransferList: "Failed to convert value to 'object'.",
    portLeftBehind: 'A MessagePort could not be cloned because it was not transferred.',
  },
  firefox: {
    subject: (place) => (place ? `'${place[1]}' member of ${place[0]}` : 'Argument 1'),
    noOverload: '0 is not a valid argument count for any overload.',
    notPriority: (value, place) =>
      `'${value}' (value of ${lowerFirst(words.subject(place))}) is not a valid value for enumeration TaskPriority.`,
    notDelay: (value, place) =>
      `${words.subject(place)} is ${
        Number.isFinite(value) ? '' : 'not a finite value, so is '
      }out of range for unsigned long long.`,
    notSignal: (value, place) =>
      `${words.subject(place)} ${Object(value) === value ? 'does not implement interface AbortSignal' : 'is not an object'}.`,
    priorityIsChanging: "Signal's priority changing is true",
    notOrigin: () => 'An invalid or illegal string was specified',
    closedChannel: () => 'An attempt was made to use an object that is not, or is no longer, usable',
    notCloned(call, text) {
      if (!text.endsWith(' could not be cloned.') || /^\w+ object could/.test(text)) return text;
      if (text.startsWith('An ArrayBuffer is detached')) return 'ArrayBuffer object could not be cloned.';
      if (text.startsWith('Symbol(')) return 'unsupported type for structured data';
      if (/^#<(Object|Window)>/.test(text)) return 'Proxy object could not be cloned.';
      return `${/^(?:#<|\[object )(\w+)/.exec(text)?.[1] ?? 'Function'} object could not be cloned.`;
    },
    sourcePort: () => 'The object could not be cloned.',
    repeatedPort: () => 'duplicate transferable for structured clone',
    detachedPort: () => 'invalid transferable array for structured clone',
    repeatedBuffer: () => 'duplicate transferable for structured clone',
    detachedBuffer: () => 'attempting to access detached ArrayBuffer',
    detachedView: () => words.detachedBuffer(),
    notTransferable: () => 'invalid transferable array for structured clone',
    notTransferList: 'Argument 2 is not valid for any of the 2-argument overloads.',
    primitiveInTransferList: 'Element of argument 2 is not an object.',
    portLeftBehind: 'MessagePort object could not be cloned.',
  },
};

const words = WORDINGS[profile.name];
const typeError = (call, text) => new TypeError(within(call, text));
const cloneError = (text) => domException(text, 'DataCloneError');

function noArgument(call) {
  const isOverloaded = call[1] === 'postMessage' && call[0] !== 'BroadcastChannel';
  if (isOverloaded && words.noOverload) return typeError(call, words.noOverload);
  return require('host/errors').tooFewArguments(call, 1, 0);
}

module.exports = {
  noArgument,
  notPriority: (call, value, place) => typeError(call, words.notPriority(value, place)),
  notDelay: (call, value, place) => typeError(call, words.notDelay(value, place)),
  notSignal: (call, value, place) => typeError(call, words.notSignal(value, place)),
  priorityIsChanging: (call) => domException(within(call, words.priorityIsChanging), 'NotAllowedError'),
  notOrigin: (call, text) => domException(words.notOrigin(call, text), 'SyntaxError'),
  closedChannel: (call) => domException(words.closedChannel(call), 'InvalidStateError'),
  // notCloned rewords the message of the shared structuredClone.
  notCloned: (call, text) => cloneError(words.notCloned(call, text)),
  portLeftBehind: () => cloneError(words.portLeftBehind),
  notTransferList: (call) => typeError(call, words.notTransferList),
  primitiveInTransferList: (call) => typeError(call, words.primitiveInTransferList),
  // `fault` names a wording, such as 'detachedPort'.
  notTransferred: (call, fault, index) => cloneError(words[fault](call, index)),
};
