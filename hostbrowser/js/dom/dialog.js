'use strict';
// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-dialog-element

const { Event } = require('engine/event');
const { refuse } = require('engine/runtime');
const { setAttribute } = require('dom/attributes');
const { focus, isFocusable, moveFocus } = require('dom/focus');
const { firstToFocusIn } = require('dom/focus-delegates');
const { fireEvent } = require('dom/host-events');
const { fault, hasAttribute, outwards, perObject } = require('dom/interface');
const { CROSSINGS, mayBeNoticed } = require('dom/listening');
const { state } = require('dom/states');
const { fireBeforeToggle, queueToggle } = require('dom/toggles');
const tasks = require('internal/tasks');
const dom = require('native/dom');
const work = require('native/work');

const { quirks } = dom;

// `opener` had the focus when the dialog was shown, unless `openerDoubt` says why that is not known.
// `requested` is the value of a requestClose that has not closed it.
const stateOf = perObject(() => ({ returnValue: '', opener: null, openerDoubt: undefined, requested: undefined }));

const isOpen = (dialog) => hasAttribute(dialog, 'open');
const isModal = (dialog) => dom.modals().includes(dialog);
const optionalText = (value) => (value === undefined ? undefined : `${value}`);

function refuseUnmodelled(dialog, asModal) {
  if (dom.attribute(dialog, 'closedby')?.toLowerCase() === 'any') refuse('a dialog that a click outside it closes');
  if (isModal(dialog)) refuse('showing a modal dialog that has lost its open attribute');
  const crossing = asModal && state.hovered !== null && CROSSINGS.find(mayBeNoticed);
  if (crossing) refuse(`layout, which the ${crossing} event needs once a modal dialog is under the mouse`);
}

function show(dialog, asModal) {
  const where = `HTMLDialogElement.${asModal ? 'showModal' : 'show'}`;
  if (isOpen(dialog) && isModal(dialog) === asModal) return;
  if (isOpen(dialog)) throw fault(where, asModal ? 'dialogIsOpen' : 'dialogIsModal');
  if (asModal && !dom.isConnected(dialog)) throw fault(where, 'dialogIsDetached');
  refuseUnmodelled(dialog, asModal);
  if (!fireBeforeToggle(dialog, 'open') || isOpen(dialog) || (asModal && !dom.isConnected(dialog))) return;
  queueToggle(dialog, 'open');
  dom.markShown(dialog);
  setAttribute(dialog, 'open', '');
  if (asModal) dom.setModal(dialog, true);
  const mayBeAutofocused = state.focused === null && dom.autofocusCandidates().length > 0;
  const openerDoubt = mayBeAutofocused ? 'an element with autofocus' : state.focusDoubt;
  Object.assign(stateOf(dialog), { opener: state.focused, openerDoubt });
  work.layOut();
  const first = firstToFocusIn(dialog);
  if (first !== null) moveFocus(first);
  else if (asModal) refuse('a modal dialog that is hidden or inert');
}

function returnFocus(dialog, wasModal) {
  const { opener, openerDoubt } = stateOf(dialog);
  Object.assign(stateOf(dialog), { opener: null, openerDoubt: undefined });
  if (!wasModal && !outwards(state.focused).includes(dialog)) return;
  if (openerDoubt !== undefined && (opener === null || isFocusable(opener)))
    refuse(`a dialog that gives the focus back to ${openerDoubt}`);
  if (opener !== null) focus(opener);
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#close-the-dialog
function close(dialog, result) {
  if (!isOpen(dialog)) return;
  fireBeforeToggle(dialog, 'closed');
  if (!isOpen(dialog)) return;
  queueToggle(dialog, 'closed');
  setAttribute(dialog, 'open', null);
  const wasModal = isModal(dialog);
  if (wasModal) dom.setModal(dialog, false);
  stateOf(dialog).requested = undefined;
  if (result !== undefined) stateOf(dialog).returnValue = result;
  returnFocus(dialog, wasModal);
  const fire = () => fireEvent(dialog, Event, 'close');
  if (quirks.dialogsCloseInAFrame) dom.fireInFrame('close event', fire);
  else tasks.queueTask('dom-manipulation', 'close event', fire);
}

function requestClose(dialog, result) {
  const own = stateOf(dialog);
  if (!isOpen(dialog) || !dom.isConnected(dialog)) return;
  if (own.isAsking) refuse('requestClose within the cancel event');
  if (result !== undefined || !quirks.keepsRequestedValue) own.requested = result;
  own.isAsking = true;
  const isAllowed = fireEvent(dialog, Event, 'cancel', { cancelable: true });
  own.isAsking = false;
  if (isAllowed) close(dialog, own.requested);
}

const Dialog = {
  get returnValue() {
    return stateOf(this).returnValue;
  },
  set returnValue(value) {
    stateOf(this).returnValue = `${value}`;
  },
  show() {
    show(this, false);
  },
  showModal() {
    show(this, true);
  },
  close(result = undefined) {
    close(this, optionalText(result));
  },
  requestClose(result = undefined) {
    requestClose(this, optionalText(result));
  },
};

module.exports = { Dialog, close };
