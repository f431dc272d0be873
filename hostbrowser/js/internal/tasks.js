'use strict';
// The loop, for built-in libraries.
//
// A task's body is the browser's own code, and is no step. It reaches the snippet through `callback` or `step`, or by
// dispatching an event: with the stack empty, each of those is a step, and a microtask checkpoint follows it.

const loop = require('native/loop');
const timers = require('native/timers');

// Tasks of one source keep their order. `latency` names a row of the host's costs, for a task that comes from outside.
function queueTask(source, label, body, { latency } = {}) {
  const task = loop.createTask(source, label, body);
  if (latency === undefined) loop.post(task, source);
  else loop.expect(task, source, latency);
  return task;
}

// From the loop come:
// - createTask(source, label, body) and post(task, queue), which are the two halves of queueTask; expect and cancel.
// - createStep(source, label, body), which is createTask for a body that is all one step.
// - newQueue(), which names a queue of its own.
// - withdraw(task), which takes a task out of its queue, to be posted again.
// - step(body), which runs under the task's own label, as settling a promise should.
// - callback(label, origin, body), which takes an origin from here(), and perhaps a label from describe(kind, function).
// - listener(label, origin, event, body), which is a callback during which that event, if any, is window.event.
// - holdingCheckpoint(body) and queueMicrotask(label, body).
// The timers are setTimer(label, delay, body) and clearTimer(id).
module.exports = { ...loop, queueTask, setTimer: timers.set, clearTimer: timers.clear };
