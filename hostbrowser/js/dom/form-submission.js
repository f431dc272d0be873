'use strict';
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#form-submission-algorithm

const { Event } = require('engine/event');
const { refuse } = require('engine/runtime');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { hasAttribute, lineage, outwards, tagOf } = require('dom/interface');
const { SubmitEvent } = require('dom/ui-events');
const { queueTask } = require('internal/tasks');
const dom = require('native/dom');

const submitting = new Set();

const navigate = (cause) => queueTask('navigation', 'navigation', () => refuse(`leaving the page, as ${cause} does`));

function closeDialog(form, submitter) {
  const dialog = lineage(form).find((each) => tagOf(each) === 'dialog');
  if (submitter !== null && fields.typeOf(submitter) === 'image')
    refuse('layout, which the value of an image button needs');
  if (dialog === undefined) {
    if (dom.hasShadows() && outwards(form).some((each) => tagOf(each) === 'dialog'))
      refuse('a form for a dialog in another tree');
    return;
  }
  const value = submitter === null ? '' : dom.attribute(submitter, 'value');
  require('dom/dialog').close(dialog, value ?? (dom.quirks.buttonWithoutValueClearsResult ? '' : undefined));
}

// What follows the submit event.
function send(form, submitter) {
  if (!dom.isConnected(form)) return;
  const method = (submitter && dom.attribute(submitter, 'formmethod')) ?? dom.attribute(form, 'method');
  if (method?.toLowerCase() !== 'dialog') return void navigate('a form whose submit event is not cancelled');
  if (dom.isListenedFor('formdata')) refuse('the formdata event');
  closeDialog(form, submitter);
}

function isInvalid(control) {
  if (
    !/^(input|select|textarea)$/.test(tagOf(control)) ||
    fields.isDisabled(control) ||
    hasAttribute(control, 'readonly')
  )
    return false;
  const isEmpty = fields.isCheckable(control) ? !fields.groupOf(control).some(fields.isChecked) : control.value === '';
  if (isEmpty) return hasAttribute(control, 'required');
  if (fields.typeOf(control) === 'email' && !/^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i.test(control.value))
    return true;
  const isChecked = ['pattern', 'min', 'max', 'step', 'minlength'].some((name) => hasAttribute(control, name));
  return (isChecked && fields.isTextField(control)) || fields.typeOf(control) === 'url'
    ? refuse('the validation of this form')
    : false;
}

const fireInvalid = (control) => fireEvent(control, Event, 'invalid', { cancelable: true });

function checkValidity(controls) {
  const invalid = controls.filter(isInvalid);
  invalid.forEach(fireInvalid);
  return invalid.length === 0;
}

function submit(form, submitter) {
  if (!dom.isConnected(form) || submitting.has(form)) return;
  const isValidated = !hasAttribute(form, 'novalidate') && !(submitter && hasAttribute(submitter, 'formnovalidate'));
  const invalid = isValidated ? fields.controlsOf(form).filter(isInvalid) : [];
  if (invalid.length > 0) {
    const [first] = invalid.filter(fireInvalid);
    if (first !== undefined) require('dom/focus').focus(first);
    return;
  }
  submitting.add(form);
  const goesOn = fireEvent(form, SubmitEvent, 'submit', { bubbles: true, cancelable: true, submitter });
  submitting.delete(form);
  if (goesOn) send(form, submitter);
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
function submitImplicitly(form) {
  const controls = fields.controlsOf(form);
  const button = controls.find((control) => fields.typeOf(control) === 'submit');
  if (button !== undefined) require('dom/activation').click(button, true);
  else if (controls.filter((each) => tagOf(each) === 'input' && fields.isTextField(each)).length === 1)
    submit(form, null);
}

function reset(form) {
  if (fireEvent(form, Event, 'reset', { bubbles: true, cancelable: true }))
    fields.controlsOf(form).forEach(fields.resetField);
}

module.exports = { checkValidity, navigate, reset, send, submit, submitImplicitly };
