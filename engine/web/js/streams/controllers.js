'use strict';
// The controllers that the source of a ReadableStream gets. https://streams.spec.whatwg.org/#rs-default-controller-class

const { refuse } = require('engine/runtime');
const { Slots, defineStreamClass, streamError } = require('engine/streams/interfaces');

const valueControllers = new Slots('ReadableStreamDefaultController');
const byteControllers = new Slots('ReadableByteStreamController');
const requests = new Slots('ReadableStreamBYOBRequest');

function checkOpen(controller, fault, call) {
  if (!controller.isOpen) throw streamError(fault, call, controller.isCloseRequested, controller.stream.state);
}

class ReadableStreamDefaultController {
  constructor() {
    throw streamError('illegalConstructor', [valueControllers.name]);
  }

  get desiredSize() {
    return valueControllers.of(this, 'desiredSize').desiredSize;
  }

  close() {
    const controller = valueControllers.of(this, 'close');
    checkOpen(controller, 'closeEnded', [valueControllers.name, 'close']);
    controller.close();
  }

  enqueue(chunk = undefined) {
    const [controller, call] = [valueControllers.of(this, 'enqueue'), [valueControllers.name, 'enqueue']];
    checkOpen(controller, 'enqueueEnded', call);
    controller.enqueue(chunk, call);
  }

  error(reason = undefined) {
    valueControllers.of(this, 'error').error(reason);
  }
}

class ReadableByteStreamController {
  constructor() {
    throw streamError('illegalConstructor', [byteControllers.name]);
  }

  get byobRequest() {
    const { request } = byteControllers.of(this, 'byobRequest');
    return (
      request && (request.exposed ??= requests.attach(Object.create(ReadableStreamBYOBRequest.prototype), request))
    );
  }

  get desiredSize() {
    return byteControllers.of(this, 'desiredSize').desiredSize;
  }

  close() {
    const [controller, call] = [byteControllers.of(this, 'close'), [byteControllers.name, 'close']];
    checkOpen(controller, 'closeEndedBytes', call);
    controller.close(call);
  }

  enqueue(chunk) {
    const [controller, call] = [byteControllers.of(this, 'enqueue'), [byteControllers.name, 'enqueue']];
    if (!ArrayBuffer.isView(chunk)) throw streamError('notView', call, 'buffer', chunk);
    if (chunk.byteLength === 0) throw streamError('emptyChunk', call);
    checkOpen(controller, 'enqueueEndedBytes', call);
    controller.enqueue(chunk, call);
  }

  error(reason = undefined) {
    byteControllers.of(this, 'error').error(reason);
  }
}

function controllerOf(request, call) {
  const { controller } = requests.of(request, call[1]);
  if (controller === undefined) throw streamError('staleRequest', call);
  return controller;
}

function checkAttached({ buffer }, call) {
  if (require('engine/streams/byte-controller').isDetached(buffer)) throw streamError('detachedView', call);
}

class ReadableStreamBYOBRequest {
  constructor() {
    throw streamError('illegalConstructor', [requests.name]);
  }

  get view() {
    return requests.of(this, 'view').view;
  }

  respond(count) {
    const call = [requests.name, 'respond'];
    const controller = controllerOf(this, call);
    checkAttached(controller.request.view, call);
    if (!Number.isSafeInteger(count) || count < 0) refuse('responding with a count that is no whole number');
    controller.respond(count, call);
  }

  respondWithNewView(view) {
    const call = [requests.name, 'respondWithNewView'];
    const controller = controllerOf(this, call);
    if (!ArrayBuffer.isView(view)) throw streamError('notView', call, 'view', view);
    checkAttached(view, call);
    controller.respondWith(view, call);
  }
}

defineStreamClass(ReadableStreamDefaultController, () => ({}));
defineStreamClass(ReadableByteStreamController, () => ({}));
defineStreamClass(ReadableStreamBYOBRequest, (request) => {
  const { view, controller } = requests.of(request);
  return { view, controller: controller && exposeController(controller) };
});

function exposeController(controller) {
  return controller.isBytes
    ? byteControllers.attach(Object.create(ReadableByteStreamController.prototype), controller)
    : valueControllers.attach(Object.create(ReadableStreamDefaultController.prototype), controller);
}

module.exports = {
  ReadableByteStreamController,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  exposeController,
};
