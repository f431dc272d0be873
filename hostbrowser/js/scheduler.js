'use strict';
// scheduler.postTask and scheduler.yield. https://wicg.github.io/scheduling-apis/

const { getContext } = require('engine/runtime');
const { defineInterface } = require('engine/web-interface');
const { toDelay } = require('internal/bindings');
const tasks = require('internal/tasks');
const native = require('native/scheduler');

const CONSTRUCTION_KEY = Symbol('Scheduler');
const POST_TASK = ['Scheduler', 'postTask'];

const errors = () => require('internal/task-errors');

// A scheduling state has a fixed `priority` or else the state of a `taskSignal`, and perhaps an abort `signal`.
// The loop gives an idle callback a state that is just the name of a priority.
function stateAndDelayOf(options) {
  const { delay, priority, signal } = options ?? {};
  const place = (member) => ['SchedulerPostTaskOptions', member];
  const read = { signal, delay: 0 };
  if (delay !== undefined) read.delay = toDelay(delay, POST_TASK, place('delay'));
  if (priority !== undefined) read.priority = require('task-signal').toPriority(priority, POST_TASK, place('priority'));
  if (signal === undefined) return read;
  if (!require('engine/abort').isAbortSignal(signal)) throw errors().notSignal(POST_TASK, signal, place('signal'));
  if (priority === undefined) read.taskSignal = require('task-signal').taskSignals.find(signal);
  return read;
}

// https://wicg.github.io/scheduling-apis/#schedule-a-task-to-invoke-an-algorithm
function schedule(describe, state, { isContinuation = false, delay = 0 }, reject, body) {
  const { signal, taskSignal } = state;
  if (signal?.aborted) return reject(signal.reason);
  const priority = () => taskSignal?.priority ?? state.priority ?? 'user-visible';
  const rank = () => (isContinuation ? `${priority()} continuation` : priority());
  const follow = () => native.setPriority(task, rank());
  const task = native.schedule(describe(priority()), rank(), delay, () => {
    taskSignal?.followers.delete(follow);
    body();
    forgetSignal?.();
  });
  taskSignal?.followers.add(follow);
  const forgetSignal =
    signal &&
    require('engine/abort').addAbortAlgorithm(signal, (reason) => {
      taskSignal?.followers.delete(follow);
      native.cancel(task);
      reject(reason);
    });
}

class Scheduler {
  constructor(key = undefined) {
    if (key !== CONSTRUCTION_KEY) throw require('host/errors').illegalConstructor();
  }

  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      if (!(this instanceof Scheduler)) throw require('host/errors').invalidThisOfPromise(...POST_TASK);
      if (arguments.length === 0) throw errors().noArgument(POST_TASK);
      if (typeof callback !== 'function') throw require('host/errors').wrongType(POST_TASK, 1, 'Function', callback);
      const { delay, ...state } = stateAndDelayOf(options);
      const describe = (priority) =>
        `${tasks.describe('postTask', callback)} (${priority}${delay ? `, ${delay} ms` : ''})`;
      schedule(describe, state, { delay }, reject, () => {
        let settle;
        tasks.step(() => {
          native.setState(state);
          try {
            settle = resolve.bind(undefined, callback());
          } catch (error) {
            settle = reject.bind(undefined, error);
          }
        });
        // The callback's microtasks have run by now, and an abort among them has rejected the promise.
        settle();
      });
    });
  }

  yield() {
    if (!(this instanceof Scheduler))
      return Promise.reject(require('host/errors').invalidThisOfPromise('Scheduler', 'yield'));
    const inherited = getContext();
    const state = typeof inherited === 'string' ? { priority: inherited } : (inherited ?? {});
    const describe = (priority) => `scheduler.yield continues (${priority})`;
    return new Promise((resolve, reject) =>
      schedule(describe, state, { isContinuation: true }, reject, () => tasks.step(resolve)),
    );
  }
}

defineInterface(Scheduler);

module.exports = { Scheduler, scheduler: new Scheduler(CONSTRUCTION_KEY) };
