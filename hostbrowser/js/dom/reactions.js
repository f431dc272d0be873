'use strict';
// When the callbacks of custom elements run: just before the call that caused them returns.
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions

const { perObject } = require('dom/interface');

const reactionsOf = perObject(() => []);

// `open` holds the elements that the running change concerns, and `held` those of the steps that prepare the next.
let open = null;
let held = [];
let afterChange = [];

function enqueue(element, reaction) {
  reactionsOf(element).push(reaction);
  (open ?? held).push(element);
}

// Calls body at the end of the next change, before any reaction.
const enqueueLate = (body) => afterChange.push(body);

function withReactions(change) {
  // An upgrade holds its element too, and then runs those reactions itself.
  const [outer, elements, late] = [open, held.filter((element) => reactionsOf(element).length > 0), afterChange];
  [open, held, afterChange] = [elements, [], []];
  try {
    change();
    for (const body of late) body();
  } finally {
    open = null;
    for (const element of elements) {
      for (const queue = reactionsOf(element); queue.length > 0;) queue.shift()();
    }
    open = outer;
  }
}

const dropReactions = (element) => reactionsOf(element).splice(0);

module.exports = { dropReactions, enqueue, enqueueLate, withReactions };
