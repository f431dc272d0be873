'use strict';
// DOMException. https://webidl.spec.whatwg.org/#idl-DOMException

const { defineConstants, defineInterface, internalSlots } = require('engine/web-interface');
const web = require('host/web');

// The legacy codes, from 1, each with the name that has it. Three codes belong to no name.
const LEGACY_CODES = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

const exceptions = internalSlots('DOMException');

function hide(object, key, value) {
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
}

class DOMException {
  constructor(message = '', nameOrOptions = 'Error') {
    const error = new Error();
    const frames = String(error.stack).slice('Error'.length);
    const exception = web.domExceptionIsPlainObject ? this : Object.setPrototypeOf(error, new.target.prototype);
    const options =
      typeof nameOrOptions === 'object' && nameOrOptions !== null ? nameOrOptions : { name: nameOrOptions };
    exceptions.attach(exception, { name: `${options.name}`, message: `${message}` });
    hide(exception, 'stack', Error.prototype.toString.call(exceptions.of(exception)) + frames);
    if ('cause' in options) hide(exception, 'cause', options.cause);
    return exception;
  }

  get name() {
    return exceptions.of(this).name;
  }

  get message() {
    return exceptions.of(this).message;
  }

  get code() {
    const { name } = exceptions.of(this);
    return LEGACY_CODES.findIndex((row) => row[1] === name) + 1;
  }
}

Object.setPrototypeOf(DOMException.prototype, Error.prototype);
defineInterface(DOMException);
LEGACY_CODES.forEach(([constant], index) => defineConstants(DOMException, { [constant]: index + 1 }));

module.exports = { DOMException };
