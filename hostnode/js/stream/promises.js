'use strict';

const { Promise } = require('engine/runtime');
const { isIterable, isStream, webKindOf } = require('internal/streams/kinds');

exports.finished = function finished(stream, options) {
  if (options?.cleanup) require('internal/validate').validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = require('internal/streams/finished').finished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
};

exports.pipeline = function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const options =
      last && typeof last === 'object' && !isStream(last) && !isIterable(last) && !webKindOf(last) ? stages.pop() : {};
    require('internal/streams/pipeline').runPipeline(stages, options, (error, value) =>
      error ? reject(error) : resolve(value),
    );
  });
};
