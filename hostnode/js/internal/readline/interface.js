'use strict';
// What the two kinds of readline.Interface share. There is no terminal, and so no editing or history.

const { refuse } = require('engine/runtime');
const EventEmitter = require('events');
const quirks = require('internal/quirks/lines');
const Splitter = require('internal/readline/splitter');
const { hide, inherit, tick } = require('internal/streams/common');
const { validateString } = require('internal/validate');

const LEAST_CRLF_DELAY = 100;
const kState = Symbol('state');

function checkOpen(reader) {
  if (reader.closed) throw require('internal/errors').coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

function feed(reader, chunk) {
  if (chunk === undefined) return;
  const state = reader[kState];
  for (const line of state.splitter.linesIn(chunk, reader.crlfDelay)) {
    const { question } = state;
    if (question) {
      Object.assign(state, { question: undefined, prompt: question.earlierPrompt });
      (0, question.answer)(line);
    } else reader.emit('line', line);
  }
}

function follow(reader, input) {
  const listeners = Object.entries({
    error: (error) => reader.emit('error', error),
    data: (chunk) => feed(reader, chunk),
    end() {
      const { rest } = reader[kState].splitter;
      if (rest !== '') reader.emit('line', rest);
      reader.close();
    },
  });
  for (const [event, listener] of listeners) input.on(event, listener);
  reader.once('close', () => listeners.forEach(([event, listener]) => input.removeListener(event, listener)));
}

function closeOnAbort(reader, signal) {
  require('internal/validate').validateAbortSignal(signal, 'options.signal');
  const close = () => reader.close();
  if (signal.aborted) tick('readline', 'closes', close);
  else reader.once('close', require('internal/streams/abort').onAbort(signal, close));
}

function Interface(first, second, _completer, fourth) {
  const options = first?.input ? first : { input: first, output: second, terminal: fourth };
  const { input, output, terminal = output?.isTTY, prompt = '> ', crlfDelay, signal } = options;
  if (!quirks.isModelled) refuse('readline on this version');
  if (terminal) refuse('readline on a terminal');
  if (typeof input?.on !== 'function') refuse('readline without an input stream');
  EventEmitter.call(this);
  hide(this, kState, { splitter: new Splitter(), prompt, question: undefined, lines: undefined });
  Object.assign(this, { line: '', input, output, terminal: false });
  this.crlfDelay = Math.max(crlfDelay || 0, LEAST_CRLF_DELAY);
  follow(this, input);
  if (signal) closeOnAbort(this, signal);
  input.resume();
}

function setPaused(reader, paused) {
  if (quirks.closedRejectsUse) checkOpen(reader);
  if (Boolean(reader.paused) === paused) return undefined;
  const action = paused ? 'pause' : 'resume';
  reader.input[action]();
  reader.paused = paused;
  reader.emit(action);
  return reader;
}

inherit(Interface, EventEmitter, {
  pause() {
    return setPaused(this, true);
  },
  resume() {
    return setPaused(this, false);
  },
  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  },
  getPrompt() {
    return this[kState].prompt;
  },
  setPrompt(prompt) {
    this[kState].prompt = prompt;
  },
  prompt() {
    if (this.paused) this.resume();
    validateString(this[kState].prompt, 'stringToWrite');
    this.output?.write(this[kState].prompt);
  },
  write(chunk) {
    if (quirks.closedRejectsUse) checkOpen(this);
    if (this.paused) this.resume();
    feed(this, chunk);
  },
  [Symbol.asyncIterator]() {
    return (this[kState].lines ??= require('internal/readline/iterator')(this))[Symbol.asyncIterator]();
  },
  [Symbol.for('nodejs.util.inspect.custom')]: () => refuse('printing a readline.Interface'),
});

if (quirks.isDisposable) {
  hide(Interface.prototype, Symbol.dispose, function () {
    this.close();
  });
}

for (const name of ['history', 'cursor', 'getCursorPos', 'clearLine', '_writeToOutput', '_prompt']) {
  const refuseUse = () => refuse(`${name} of a readline.Interface`);
  Object.defineProperty(Interface.prototype, name, { get: refuseUse, set: refuseUse });
}

// While a question is open, another one only repeats it.
function ask(reader, query, options, answer) {
  if (options?.signal) refuse('the signal option of a question');
  checkOpen(reader);
  const state = reader[kState];
  if (!state.question) Object.assign(state, { question: { answer, earlierPrompt: state.prompt }, prompt: query });
  reader.prompt();
}

module.exports = { Base: Interface, ask };
