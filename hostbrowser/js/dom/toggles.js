'use strict';
// The toggle event. https://html.spec.whatwg.org/multipage/interaction.html#toggle-task-tracker

const { fireEvent } = require('dom/host-events');
const tasks = require('internal/tasks');

// The task that waits for each element, with the state that its event will name as the old one.
const waiting = new WeakMap();

const opposite = (state) => (state === 'open' ? 'closed' : 'open');
const fire = (element, type, options) => fireEvent(element, require('dom/ui-events').ToggleEvent, type, options);

// Changes that come before the task has run share one event, which moves to the end of the queue.
function queueToggle(element, newState) {
  const { task: earlier, oldState = opposite(newState) } = waiting.get(element) ?? {};
  if (earlier !== undefined) tasks.cancel(earlier);
  const task = tasks.queueTask('dom-manipulation', 'toggle event', () => {
    waiting.delete(element);
    fire(element, 'toggle', { oldState, newState });
  });
  waiting.set(element, { task, oldState });
}

// Returns false if a listener keeps the element from opening.
const fireBeforeToggle = (element, newState) =>
  fire(element, 'beforetoggle', { oldState: opposite(newState), newState, cancelable: newState === 'open' });

module.exports = { fireBeforeToggle, queueToggle };
