'use strict';
// The values of form controls, which live apart from their attributes.

const { refuse } = require('engine/runtime');
const { collapseSpaces, hasAttribute, lineage, perObject, tagOf } = require('dom/interface');
const dom = require('native/dom');
const work = require('native/work');

const INPUT_TYPES =
  /^(hidden|text|search|tel|url|email|password|date|month|week|time|datetime-local|number|range|color|checkbox|radio|file|submit|image|reset|button)$/;
const CONTROLS = 'button, fieldset, input, output, select, textarea';

// `value`, `checked` and `selected` are undefined while the attribute decides. `isTyped` says that the user wrote `value`.
// `selection` is for dom/selection.
const fieldOf = perObject(() => ({}));

function typeOf(control) {
  const type = dom.attribute(control, 'type')?.toLowerCase();
  if (tagOf(control) === 'button') return type === 'button' || type === 'reset' ? type : 'submit';
  if (tagOf(control) !== 'input') return tagOf(control);
  return INPUT_TYPES.test(type) ? type : 'text';
}

const isCheckable = (element) => typeOf(element) === 'checkbox' || typeOf(element) === 'radio';
const isTextField = (element) =>
  /^(input|textarea)$/.test(tagOf(element)) &&
  /^(text|search|tel|url|email|password|number|textarea)$/.test(typeOf(element));
const valueIsAttribute = (input) => /^(hidden|submit|image|reset|button|checkbox|radio)$/.test(typeOf(input));

function isDisabled(element) {
  if (!/^(button|input|select|textarea|fieldset)$/.test(tagOf(element))) return false;
  // A fieldset spares its first legend.
  const legendOf = (fieldset) => dom.childElements(fieldset).find((child) => tagOf(child) === 'legend');
  const disables = (each, index, all) =>
    hasAttribute(each, 'disabled') &&
    (index === 0 || (tagOf(each) === 'fieldset' && legendOf(each) !== all[index - 1]));
  return lineage(element).some(disables);
}

function formOf(control) {
  const id = dom.attribute(control, 'form');
  const candidates = id === null || !dom.isConnected(control) ? lineage(control) : [dom.byId(dom.root(control), id)];
  return candidates.find((each) => tagOf(each) === 'form') ?? null;
}

const controlsOf = (form) => dom.select(lineage(form).pop(), CONTROLS).filter((control) => formOf(control) === form);

const DAY = String.raw`[1-9]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`;
const MINUTE = String.raw`([01]\d|2[0-3]):[0-5]\d`;
// The plain forms of each type. Firefox has no fields for a month or a week, and keeps any text there.
const DATES = {
  date: DAY,
  'datetime-local': `${DAY}T${MINUTE}`,
  month: String.raw`[1-9]\d{3}-(0[1-9]|1[0-2])`,
  time: String.raw`${MINUTE}(:[0-5]\d)?`,
  week: String.raw`[1-9]\d{3}-W(0[1-9]|[1-4]\d|5[0-2])`,
};

function sanitiseDate(type, text) {
  const [year, month, day = 1] = text.split(/[-T]/).map(Number);
  const isPlain = new RegExp(`^(${DATES[type]})?$`).test(text);
  if (isPlain) return day > 28 && new Date(year, month - 1, day).getDate() !== day ? '' : text;
  return refuse(`the value '${text}' in a ${type} field`);
}

// https://html.spec.whatwg.org/multipage/input.html#value-sanitization-algorithm
function sanitise(field, text) {
  const type = typeOf(field);
  const isNumber = /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(text);
  if (type === 'textarea') return text.replace(/\r\n?/g, '\n');
  if (type === 'number') return isNumber ? text : '';
  if (Object.hasOwn(DATES, type)) return sanitiseDate(type, text);
  if (type === 'color') return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : '#000000';
  if (type !== 'range') return type === 'email' || type === 'url' ? text.trim() : text.replace(/[\r\n]/g, '');
  const [min, max, step] = Object.entries({ min: 0, max: 100, step: 1 }).map(([name, usual]) =>
    Number(dom.attribute(field, name) ?? usual),
  );
  const value = Math.max(min, Math.min(max, isNumber ? Number(text) : (min + max) / 2));
  return `${step > 0 ? Number((min + Math.round((value - min) / step) * step).toPrecision(12)) : value}`;
}

function valueOf(field) {
  if (valueIsAttribute(field)) return dom.attribute(field, 'value') ?? (isCheckable(field) ? 'on' : '');
  const { value, isTyped } = fieldOf(field);
  if (isTyped && typeOf(field) === 'url') return value;
  if (isTyped && typeOf(field) === 'number') return sanitise(field, value.replace(/\.$/, ''));
  return sanitise(
    field,
    value ?? (tagOf(field) === 'textarea' ? dom.text(field) : (dom.attribute(field, 'value') ?? '')),
  );
}

function setValue(field, text, isTyped = false) {
  if (valueIsAttribute(field)) return dom.setAttribute(field, 'value', text);
  work.charge('setValue');
  Object.assign(fieldOf(field), { value: text, isTyped });
  dom.announce(field, 'shows', text);
}

function groupOf(input) {
  const name = dom.attribute(input, 'name');
  if (typeOf(input) !== 'radio' || !name || dom.parent(input) === null) return [input];
  return dom
    .byTag(lineage(input).pop(), 'input')
    .filter(
      (each) => typeOf(each) === 'radio' && dom.attribute(each, 'name') === name && formOf(each) === formOf(input),
    );
}

const isChecked = (input) =>
  groupOf(input).findLast((each) => fieldOf(each).checked ?? hasAttribute(each, 'checked')) === input;

function setChecked(input, isOn) {
  if (isOn !== isChecked(input)) dom.announce(input, isOn ? 'is checked' : 'is unchecked');
  for (const each of isOn ? groupOf(input) : [input]) fieldOf(each).checked = isOn && each === input;
}

const optionsOf = (select) => dom.byTag(select, 'option');

const selectOf = (option) => lineage(option).find((each) => tagOf(each) === 'select');
const optionValue = (option) => dom.attribute(option, 'value') ?? collapseSpaces(dom.text(option));
const asksToBeSelected = (option) => fieldOf(option).selected ?? hasAttribute(option, 'selected');

// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
function selectedOptions(select) {
  const options = optionsOf(select);
  const selected = options.filter(asksToBeSelected);
  if (hasAttribute(select, 'multiple')) return selected;
  if (selected.length > 0 || fieldOf(select).emptiedAt === options.length) return selected.slice(-1);
  return options.filter((option) => !hasAttribute(option, 'disabled')).slice(0, 1);
}

const isSelected = (option) =>
  selectOf(option) ? selectedOptions(selectOf(option)).includes(option) : asksToBeSelected(option);

// With no option, nothing is selected until the list of options changes.
function selectOnly(select, option) {
  const options = optionsOf(select);
  for (const each of options) fieldOf(each).selected = each === option;
  fieldOf(select).emptiedAt = option === undefined ? options.length : undefined;
  dom.announce(select, 'shows', option === undefined ? '' : dom.text(option));
}

function resetField(control) {
  const before = isTextField(control) && valueOf(control);
  for (const each of [control, ...optionsOf(control)]) {
    Object.assign(fieldOf(each), {
      value: undefined,
      isTyped: false,
      checked: undefined,
      selected: undefined,
      emptiedAt: undefined,
    });
  }
  if (isTextField(control) && valueOf(control) !== before) dom.announce(control, 'shows', valueOf(control));
}

function copyFields(original, clone) {
  const [from, to] = [original, clone].map((root) => [root, ...dom.select(root, 'input, textarea')]);
  to.forEach((each, i) =>
    Object.assign(fieldOf(each), { value: fieldOf(from[i]).value, checked: fieldOf(from[i]).checked }),
  );
}

function controlOfLabel(label) {
  const id = dom.attribute(label, 'for');
  const candidates = id === null ? dom.byTag(label, '*') : [dom.byId(lineage(label).pop(), id)];
  return (
    candidates.find(
      (each) => /^(button|input|meter|output|progress|select|textarea)$/.test(tagOf(each)) && typeOf(each) !== 'hidden',
    ) ?? null
  );
}

module.exports = {
  controlOfLabel,
  controlsOf,
  copyFields,
  fieldOf,
  formOf,
  groupOf,
  isCheckable,
  isChecked,
  isDisabled,
  isSelected,
  isTextField,
  optionValue,
  optionsOf,
  resetField,
  selectOf,
  selectOnly,
  selectedOptions,
  setChecked,
  setValue,
  typeOf,
  valueOf,
};
