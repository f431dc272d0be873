'use strict';
// The window's FormData, which can also be made from a form.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set

const shared = require('engine/fetch/form-data');
const { refuse } = require('engine/runtime');

function valuesOf(control, submitter) {
  const fields = require('dom/form-state');
  const type = fields.typeOf(control);
  if (fields.isDisabled(control) || /^(fieldset|output)$/.test(type)) return [];
  if (/^(submit|image|reset|button)$/.test(type) && control !== submitter) return [];
  if (type === 'file' || type === 'image' || control.hasAttribute('dirname') || control.name === '_charset_')
    refuse(`FormData made from a form with this <${control.localName}>`);
  if (type === 'select')
    return fields
      .selectedOptions(control)
      .filter((option) => !option.closest('[disabled]'))
      .map(fields.optionValue);
  return fields.isCheckable(control) && !fields.isChecked(control) ? [] : [control.value];
}

function fill(data, form, submitter) {
  const dom = require('native/dom');
  if (!dom.isNode(form) || require('dom/interface').tagOf(form) !== 'form')
    throw require('host/errors').wrongType(['FormData'], 1, 'HTMLFormElement', form);
  if (dom.isListenedFor('formdata')) refuse('the formdata event');
  for (const control of require('dom/form-state').controlsOf(form)) {
    const name = dom.attribute(control, 'name');
    if (name) for (const value of valuesOf(control, submitter)) data.append(name, value);
  }
}

function FormData(form = undefined, submitter = null) {
  if (new.target === undefined) throw require('host/errors').needsNew('FormData');
  const data = Reflect.construct(shared.FormData, [], new.target);
  if (form !== undefined) fill(data, form, submitter);
  return data;
}

FormData.prototype = shared.FormData.prototype;
FormData.prototype.constructor = FormData;

module.exports = { FormData };
