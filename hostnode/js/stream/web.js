'use strict';

const { ByteLengthQueuingStrategy, CountQueuingStrategy } = require('engine/streams/strategies');
const controllers = require('engine/streams/controllers');
const readers = require('engine/streams/readers');
const writable = require('engine/streams/writable');

module.exports = {
  ReadableStream: require('engine/streams/readable').ReadableStream,
  ReadableStreamDefaultReader: readers.ReadableStreamDefaultReader,
  ReadableStreamBYOBReader: readers.ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest: controllers.ReadableStreamBYOBRequest,
  ReadableByteStreamController: controllers.ReadableByteStreamController,
  ReadableStreamDefaultController: controllers.ReadableStreamDefaultController,
  ...require('engine/streams/transform'),
  WritableStream: writable.WritableStream,
  WritableStreamDefaultWriter: writable.WritableStreamDefaultWriter,
  WritableStreamDefaultController: writable.WritableStreamDefaultController,
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ...require('engine/streams/text'),
};
