'use strict';
// One request of an XMLHttpRequest, from send() to loadend. https://xhr.spec.whatwg.org/#the-send()-method

const { listenersOf } = require('engine/event-listeners');
const { answerTo, labelOf } = require('engine/fetch/answers');
const { refuse } = require('engine/runtime');
const { waitFor } = require('host/network');
const tasks = require('internal/tasks');
const { doubtProgress, fire, fireProgress } = require('network/progress');
const quirks = require('network/quirks');
const { Transfer, after, awaitPage, block } = require('network/waits');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

const isHeard = (target) => listenersOf(target).types().length > 0;

// Any listener may call abort() or open(), which ends the exchange: so each event is followed by a look at `isOver`.
class Exchange {
  state = STATES.OPENED;
  isSent = false;
  isOver = false;
  // From engine/fetch/answers, once the headers are there.
  answer;
  #xhr;
  #upload;
  #uploadSize = 0;
  #isUploaded = false;
  #hadUploadListeners = false;
  #transfer = new Transfer('networking');
  #timer;

  // The request is { address, method, isSynchronous }.
  constructor(xhr, upload, request) {
    [this.#xhr, this.#upload, this.request] = [xhr, upload, request];
  }

  #enter(state) {
    this.state = state;
    fire(this.#xhr, 'readystatechange');
    return !this.isOver;
  }

  #fetch() {
    awaitPage();
    const answer = answerTo(this.request);
    return this.request.method === 'HEAD' ? { ...answer, bytes: new Uint8Array(0) } : answer;
  }

  send(uploadSize, timeout) {
    this.isSent = true;
    this.#uploadSize = uploadSize;
    this.#hadUploadListeners = isHeard(this.#upload);
    fireProgress(this.#xhr, 'loadstart');
    if (uploadSize > 0 && !this.isOver) fireProgress(this.#upload, 'loadstart', 0, uploadSize);
    if (this.isOver) return;
    const answer = this.#fetch();
    const wait = waitFor(answer);
    const label = `response to ${labelOf('XMLHttpRequest', this.request)}`;
    const receive = () => (answer.fault ? this.fail('error') : this.#receive(answer, label));
    this.#transfer.wait(wait === 'none' ? 'task' : wait, label, receive);
    this.setTimeout(timeout);
  }

  setTimeout(delay) {
    if (delay > 0)
      this.#timer = tasks.setTimer(`XMLHttpRequest timeout ${delay} ms`, delay, () => this.fail('timeout'));
  }

  sendAndWait() {
    const answer = this.#fetch();
    if (answer.route === 'file' || answer.route === 'remote') block(waitFor(answer));
    if (answer.fault) {
      this.state = STATES.DONE;
      throw require('host/web-errors').synchronousNetworkError(this.request.address.href);
    }
    this.answer = answer;
    this.#finish();
  }

  #receive(answer, label) {
    const stages = [() => this.#receiveHeaders(answer), () => this.#receiveBody(), () => this.#finish()];
    // The stages may be tasks of their own, which only their listeners can tell.
    const isWatched = ['readystatechange', 'progress'].some(
      (type) => listenersOf(this.#xhr).callbacks(type).length > 0,
    );
    const runStage = () => {
      const stage = stages.shift();
      const isSplit = isWatched && stages.length > 0 && !(quirks.bodyLoadsAhead && stages.length === 2);
      if (isSplit) this.#transfer.at(after('body'), label, runStage);
      stage();
      if (!isSplit && !this.isOver && stages.length > 0) runStage();
    };
    runStage();
  }

  // The browsers heed different events for an upload that had no listener when it began.
  #refuseLateUploadListeners() {
    if (!this.#hadUploadListeners && isHeard(this.#upload)) refuse('a listener that an upload gets after send()');
  }

  #finishUpload() {
    const size = this.#uploadSize;
    this.#refuseLateUploadListeners();
    doubtProgress(this.#upload, size, ['progress']);
    fireProgress(this.#upload, 'progress', size, size);
    if (this.isOver && quirks.abortSilencesLoad) return;
    this.#isUploaded = true;
    for (const type of ['load', 'loadend']) fireProgress(this.#upload, type, size, size);
  }

  #receiveHeaders(answer) {
    if (this.#uploadSize > 0) this.#finishUpload();
    if (this.isOver) return;
    this.answer = answer;
    this.#enter(STATES.HEADERS_RECEIVED);
  }

  #fireWithSize(type) {
    const size = this.answer?.bytes.length;
    fireProgress(this.#xhr, type, size, size);
  }

  #receiveBody() {
    const isEmpty = this.answer.bytes.length === 0;
    doubtProgress(this.#xhr, this.answer.bytes.length, ['progress', 'readystatechange']);
    if (!isEmpty) this.#enter(STATES.LOADING);
    if (!isEmpty || quirks.emptyResponseHasProgress) this.#fireWithSize('progress');
  }

  #finish() {
    this.#stopWaiting();
    if (!this.#enter(STATES.DONE) && quirks.abortSilencesLoad) return;
    this.#fireWithSize('load');
    this.#fireWithSize('loadend');
  }

  #stopWaiting() {
    this.isSent = false;
    this.#transfer.cancel();
    if (this.#timer !== undefined) tasks.clearTimer(this.#timer);
  }

  // Ends the exchange with no event.
  terminate() {
    this.#stopWaiting();
    this.isOver = true;
    this.answer = undefined;
  }

  // https://xhr.spec.whatwg.org/#request-error-steps
  fail(type) {
    this.terminate();
    this.#enter(STATES.DONE);
    const tellsUpload = this.#uploadSize > 0 ? !this.#isUploaded : quirks.emptyUploadHearsTheEnd && type !== 'error';
    if (tellsUpload) this.#refuseLateUploadListeners();
    for (const target of tellsUpload ? [this.#upload, this.#xhr] : [this.#xhr]) {
      fireProgress(target, type);
      fireProgress(target, 'loadend');
    }
  }
}

module.exports = { Exchange, STATES };
