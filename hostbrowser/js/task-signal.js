'use strict';
// Signals that carry a priority. https://wicg.github.io/scheduling-apis/#sec-controlling-tasks

const { AbortController, AbortSignal } = require('engine/abort');
const { Event } = require('engine/event');
const { defineEventHandler, dispatchTrusted } = require('engine/event-target');
const { defineInterface, internalSlots } = require('engine/web-interface');

const PRIORITIES = ['user-blocking', 'user-visible', 'background'];

// A state has the `priority`, the `followers` to call when that changes, and the signals that are its `dependents`.
const taskSignals = internalSlots('TaskSignal');
const errors = () => require('internal/task-errors');

function toPriority(value, call, place = undefined) {
  const priority = `${value}`;
  if (!PRIORITIES.includes(priority)) throw errors().notPriority(call, priority, place);
  return priority;
}

class TaskPriorityChangeEvent extends Event {
  #previousPriority;

  constructor(type, options) {
    super(type, options);
    const place = ['TaskPriorityChangeEventInit', 'previousPriority'];
    this.#previousPriority = toPriority(options?.previousPriority, ['TaskPriorityChangeEvent'], place);
  }

  get previousPriority() {
    return this.#previousPriority;
  }
}

defineInterface(TaskPriorityChangeEvent);

function makeTaskSignal(signal, priority) {
  const state = { signal, priority, followers: new Set(), dependents: [] };
  taskSignals.attach(Object.setPrototypeOf(signal, TaskSignal.prototype), state);
  return state;
}

class TaskSignal extends AbortSignal {
  get priority() {
    return taskSignals.of(this).priority;
  }

  static any(signals, options = undefined) {
    const { priority = 'user-visible' } = options ?? {};
    const given = taskSignals.find(priority);
    const state = makeTaskSignal(
      AbortSignal.any(signals),
      given?.priority ?? toPriority(priority, ['TaskSignal', 'any']),
    );
    state.source = given?.source;
    state.source?.dependents.push(state);
    return state.signal;
  }
}

defineInterface(TaskSignal);
defineEventHandler(TaskSignal.prototype, 'prioritychange');

// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
function signalPriorityChange(state, priority) {
  if (state.isChanging) throw errors().priorityIsChanging(['TaskController', 'setPriority']);
  if (state.priority === priority) return;
  const event = new TaskPriorityChangeEvent('prioritychange', { previousPriority: state.priority });
  Object.assign(state, { priority, isChanging: true });
  for (const follow of state.followers) follow();
  dispatchTrusted(state.signal, event);
  for (const dependent of state.dependents) signalPriorityChange(dependent, priority);
  state.isChanging = false;
}

class TaskController extends AbortController {
  #state;

  constructor(options = undefined) {
    const { priority = 'user-visible' } = options ?? {};
    super();
    this.#state = makeTaskSignal(
      super.signal,
      toPriority(priority, ['TaskController'], ['TaskControllerInit', 'priority']),
    );
    this.#state.source = this.#state;
  }

  setPriority(priority) {
    signalPriorityChange(this.#state, toPriority(priority, ['TaskController', 'setPriority']));
  }
}

defineInterface(TaskController);

module.exports = { TaskController, TaskPriorityChangeEvent, TaskSignal, taskSignals, toPriority };
