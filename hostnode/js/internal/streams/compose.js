'use strict';
// stream.compose() and readable.compose(): a pipeline that is used as one duplex stream.

const { guessedWords, refuse } = require('engine/runtime');
const quirks = require('internal/quirks/streams');
const { addAbortSignal, destroy } = require('internal/streams/abort');
const { Duplex } = require('internal/streams/duplex');
const Facade = require('internal/streams/facade');
const { watchEnd } = require('internal/streams/finished');
const kinds = require('internal/streams/kinds');
const { checkOperatorOptions } = require('internal/streams/options');
const { runPipeline } = require('internal/streams/pipeline');

const errors = () => require('internal/errors');
const webStages = () => require('internal/web-streams/stages');
const gives = (stage) => /^(Readable|Transform)/.test(kinds.webKindOf(stage)) || Boolean(kinds.isReadable(stage));
const takes = (stage) => /^(Writable|Transform)/.test(kinds.webKindOf(stage)) || Boolean(kinds.isWritable(stage));

// Node's message goes on to print the whole stream.
function unfit(name, need) {
  return errors().coded(TypeError, 'ERR_INVALID_ARG_VALUE', guessedWords(`The argument '${name}' must be ${need}`));
}

function checkedStages(given) {
  const last = given.length - 1;
  const stages = given.map((stage, i) => (typeof stage === 'function' && i % last === 0 ? Duplex.from(stage) : stage));
  for (const [i, stage] of stages.entries()) {
    if (!kinds.isStream(stage) && !kinds.webKindOf(stage)) continue;
    if (i < last && !gives(stage)) throw unfit(`streams[${i}]`, 'readable');
    if (i > 0 && !takes(stage)) throw unfit(`streams[${i}]`, 'writable');
  }
  return stages;
}

function compose(...given) {
  if (!quirks.isModelled) refuse('stream.compose on this version');
  if (given.length === 0) throw errors().missingArgs('streams');
  if (given.length === 1) return Duplex.from(given[0]);
  const stages = checkedStages(given);
  const facade = new Facade();
  const [head] = stages;
  const tail = runPipeline(
    stages,
    {},
    (error) => facade.settle(error) || readable || writable || facade.stream.destroy(),
  );
  const [writable, readable] = [takes(head), gives(tail)];
  facade.stream = new Duplex({
    writable,
    readable,
    writableObjectMode: head?.writableObjectMode,
    readableObjectMode: tail.readableObjectMode,
  });
  if (writable) {
    if (kinds.webKindOf(head)) webStages().writeFacadeTo(facade, head);
    else facade.writeTo(head);
    watchEnd(kinds.webKindOf(tail) ? webStages().sideOf(tail, 'readable') : tail, {}, () => facade.release('finish'));
  }
  if (readable && kinds.webKindOf(tail)) webStages().fillFacadeFrom(facade, tail);
  else if (readable && quirks.composedTailFlows) facade.flowFrom(tail);
  else if (readable) facade.pullFrom(tail);
  facade.closeAfter(
    (error, hasSettled) =>
      kinds.webKindOf(tail) || (hasSettled && quirks.composeSparesSettledTail) || destroy(tail, error),
  );
  return facade.stream;
}

function composeOnto(source, stage, options) {
  const { signal } = checkOperatorOptions(options);
  if (quirks.composeIsOperator && kinds.isStream(stage) && !kinds.isWritable(stage)) throw unfit('stream', 'writable');
  const composed = compose(source, stage);
  if (signal) addAbortSignal(signal, composed);
  return quirks.composeIsOperator ? require('internal/streams/from')(composed) : composed;
}

module.exports = { compose, composeOnto };
