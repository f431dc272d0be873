'use strict';
// TransformStream and its controller. https://streams.spec.whatwg.org/#ts-class

const { Slots, defineStreamClass, readArguments, streamError } = require('engine/streams/interfaces');
const { invoke } = require('engine/streams/promises');
const { exposeReadable } = require('engine/streams/readable');
const { TransformState } = require('engine/streams/transform-state');
const { exposeWritable } = require('engine/streams/writable');

const transforms = new Slots('TransformStream');
const controllers = new Slots('TransformStreamDefaultController');

class TransformStream {
  constructor(transformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    const members = readArguments({ transformer, writableStrategy, readableStrategy }, [transforms.name]);
    const strategy = (name) => [members[`${name}.highWaterMark`], members[`${name}.size`]];
    const controller = Object.create(TransformStreamDefaultController.prototype);
    const transform = members['transformer.transform'] ?? ((chunk) => state.enqueue(chunk));
    const algorithms = {
      transform: (chunk) => invoke('transform', transform, transformer, chunk, controller),
      flush: () => invoke('flush', members['transformer.flush'], transformer, controller),
      cancel: (reason) => invoke('cancel', members['transformer.cancel'], transformer, reason),
    };
    const state = new TransformState(algorithms, strategy('writableStrategy'), strategy('readableStrategy'));
    transforms.attach(this, state);
    controllers.attach(controller, { state, stream: this });
    const start = members['transformer.start'];
    state.begin(start && Reflect.apply(start, transformer, [controller]));
  }

  get readable() {
    return exposeReadable(transforms.of(this, 'readable').readable);
  }

  get writable() {
    return exposeWritable(transforms.of(this, 'writable').writable);
  }
}

class TransformStreamDefaultController {
  constructor() {
    throw streamError('illegalConstructor', [controllers.name]);
  }

  get desiredSize() {
    return controllers.of(this, 'desiredSize').state.output.desiredSize;
  }

  enqueue(chunk = undefined) {
    controllers.of(this, 'enqueue').state.enqueue(chunk, [controllers.name, 'enqueue']);
  }

  error(reason = undefined) {
    controllers.of(this, 'error').state.error(reason);
  }

  terminate() {
    controllers.of(this, 'terminate').state.terminate();
  }
}

defineStreamClass(TransformStreamDefaultController, (instance) => ({ stream: controllers.of(instance).stream }));
defineStreamClass(TransformStream, (instance) => {
  const { readable, writable } = instance;
  return { readable, writable, backpressure: transforms.of(instance).hasBackpressure };
});

module.exports = { TransformStream, TransformStreamDefaultController };
