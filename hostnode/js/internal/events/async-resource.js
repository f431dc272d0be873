'use strict';
// An emitter whose listeners run in the asynchronous context in which it was made.

const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { validateString } = require('internal/validate');

class EventEmitterReferencingAsyncResource extends AsyncResource {
  #emitter;

  constructor(emitter, name, options) {
    super(name, options);
    this.#emitter = emitter;
  }

  get eventEmitter() {
    return this.#emitter;
  }
}

module.exports = class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  constructor(nameOrOptions = undefined) {
    const options = typeof nameOrOptions === 'string' ? { name: nameOrOptions } : nameOrOptions;
    if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
    super(options);
    this.#resource = new EventEmitterReferencingAsyncResource(this, options?.name || new.target.name, options);
  }

  emit(type, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, type, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
};
