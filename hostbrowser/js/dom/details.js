'use strict';
// The toggle event of <details>. https://html.spec.whatwg.org/multipage/interactive-elements.html#details-notification-task-steps

const { refuse } = require('engine/runtime');
const { fireEvent } = require('dom/host-events');
const { hasAttribute, perObject } = require('dom/interface');
const tasks = require('internal/tasks');
const dom = require('native/dom');

const trackerOf = perObject(() => ({ state: 'closed' }));

// Changes that come before the task has run share one event, which moves to the end of the queue.
function noteState(details) {
  const tracker = trackerOf(details);
  const newState = hasAttribute(details, 'open') ? 'open' : 'closed';
  if (newState === tracker.state) return;
  const name = dom.attribute(details, 'name');
  if (
    name &&
    dom.select(dom.document(), 'details[open]').some((each) => each !== details && dom.attribute(each, 'name') === name)
  )
    refuse('a group of <details> that share a name');
  if (tracker.task === undefined) tracker.oldState = tracker.state;
  else tasks.cancel(tracker.task);
  tracker.state = newState;
  tracker.task = tasks.queueTask('dom-manipulation', 'toggle event', () => {
    tracker.task = undefined;
    fireEvent(details, require('dom/ui-events').ToggleEvent, 'toggle', { oldState: tracker.oldState, newState });
  });
}

module.exports = { noteState };
