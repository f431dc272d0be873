'use strict';
// The members of forms and their controls, as lists of mixins by the middle of an interface's name.

const { refuse } = require('engine/runtime');
const fields = require('dom/form-state');
const { collapseSpaces, hasAttribute, perObject } = require('dom/interface');
const tree = require('dom/tree');
const { Selectable } = require('dom/selection');
const dom = require('native/dom');

const collections = () => require('dom/collections');
const submission = () => require('dom/form-submission');
const elementsOf = perObject((form) => collections().controlCollection(() => fields.controlsOf(form)));

const Control = {
  get form() {
    return fields.formOf(this);
  },
  checkValidity() {
    return submission().checkValidity([this]);
  },
  get type() {
    return fields.typeOf(this);
  },
  set type(value) {
    dom.setAttribute(this, 'type', `${value}`);
  },
};

const Field = {
  get value() {
    return fields.valueOf(this);
  },
  set value(value) {
    const [own, before] = [fields.fieldOf(this), fields.valueOf(this)];
    fields.setValue(this, value === null ? '' : `${value}`);
    own.valueBeforeEditing = undefined;
    const now = fields.valueOf(this);
    if (now !== before) own.selection = [now.length, now.length];
  },
};

const Input = {
  get checked() {
    return fields.isChecked(this);
  },
  set checked(value) {
    fields.setChecked(this, Boolean(value));
  },
  get valueAsNumber() {
    if (/date|time|month|week/.test(fields.typeOf(this))) refuse('valueAsNumber of a date');
    return /number|range/.test(fields.typeOf(this)) ? parseFloat(fields.valueOf(this)) : NaN;
  },
};

const TextArea = {
  get defaultValue() {
    return dom.text(this);
  },
  set defaultValue(text) {
    require('dom/tree').setText(this, `${text}`);
  },
};

const Select = {
  get type() {
    return hasAttribute(this, 'multiple') ? 'select-multiple' : 'select-one';
  },
  get options() {
    return require('dom/options').optionListOf(this);
  },
  get length() {
    return fields.optionsOf(this).length;
  },
  set length(value) {
    require('dom/options').setLength(this, value >>> 0);
  },
  get selectedOptions() {
    return collections().indexed(collections().HTMLCollection, () => fields.selectedOptions(this));
  },
  get selectedIndex() {
    return fields.optionsOf(this).indexOf(fields.selectedOptions(this)[0]);
  },
  set selectedIndex(index) {
    fields.selectOnly(this, fields.optionsOf(this)[index | 0]);
  },
  get value() {
    return fields.selectedOptions(this).map(fields.optionValue)[0] ?? '';
  },
  set value(value) {
    fields.selectOnly(
      this,
      fields.optionsOf(this).find((option) => fields.optionValue(option) === `${value}`),
    );
  },
  add(option, before = null) {
    const child = typeof before === 'number' ? (fields.optionsOf(this)[before] ?? null) : before;
    tree.insert(child === null ? this : dom.parent(child), option, child, 'HTMLSelectElement.add');
  },
  remove(...index) {
    const node = index.length === 0 ? this : fields.optionsOf(this)[index[0] | 0];
    if (node !== undefined) tree.remove(node);
  },
};

const Option = {
  get value() {
    return fields.optionValue(this);
  },
  set value(value) {
    dom.setAttribute(this, 'value', `${value}`);
  },
  get text() {
    return collapseSpaces(dom.text(this));
  },
  set text(value) {
    tree.setText(this, `${value}`);
  },
  get index() {
    return fields.selectOf(this) ? fields.optionsOf(fields.selectOf(this)).indexOf(this) : 0;
  },
  get selected() {
    return fields.isSelected(this);
  },
  set selected(value) {
    const select = fields.selectOf(this);
    if (value && select !== undefined && !hasAttribute(select, 'multiple')) fields.selectOnly(select, this);
    else fields.fieldOf(this).selected = Boolean(value);
  },
};

const Form = {
  get elements() {
    return elementsOf(this);
  },
  get length() {
    return fields.controlsOf(this).length;
  },
  get method() {
    return /^(post|dialog)$/.exec(dom.attribute(this, 'method')?.toLowerCase())?.[0] ?? 'get';
  },
  set method(value) {
    dom.setAttribute(this, 'method', `${value}`);
  },
  submit() {
    submission().send(this, null);
  },
  checkValidity() {
    return submission().checkValidity(fields.controlsOf(this));
  },
  requestSubmit(submitter = null) {
    submission().submit(this, submitter);
  },
  reset() {
    submission().reset(this);
  },
};

const Label = {
  get control() {
    return fields.controlOfLabel(this);
  },
};

const Progress = {
  get max() {
    return Math.max(parseFloat(dom.attribute(this, 'max')), 0) || 1;
  },
  set max(value) {
    dom.setAttribute(this, 'max', `${Number(value)}`);
  },
  get value() {
    return Math.min(Math.max(parseFloat(dom.attribute(this, 'value')), 0) || 0, this.max);
  },
  set value(value) {
    dom.setAttribute(this, 'value', `${Number(value)}`);
  },
  get position() {
    return hasAttribute(this, 'value') ? this.value / this.max : -1;
  },
};

// A form has its controls as properties, by name and by index, and they hide its own members.
function withNamedControls(form) {
  // A name that has found a control goes on finding it when that is renamed.
  // https://html.spec.whatwg.org/multipage/forms.html#past-names-map
  const pastNames = new Map();
  const find = (key) => {
    if (typeof key !== 'string') return undefined;
    const controls = fields.controlsOf(form);
    const found = collections().findControl(controls, key);
    if (controls.includes(found) && controls[key] !== found) pastNames.set(key, found);
    if (!controls.includes(pastNames.get(key))) pastNames.delete(key);
    return found ?? pastNames.get(key);
  };
  const prototype = Object.getPrototypeOf(form);
  const named = new Proxy(Object.create(prototype), {
    get: (target, key, receiver) => find(key) ?? Reflect.get(target, key, receiver),
    has: (target, key) => find(key) !== undefined || key in target,
  });
  Object.setPrototypeOf(form, named);
}

module.exports = {
  Button: [Control],
  Form: [Form],
  Input: [Control, Field, Selectable, Input],
  Label: [Label],
  Option: [Option],
  Progress: [Progress],
  Select: [Control, Select],
  TextArea: [Control, Field, Selectable, TextArea],
  withNamedControls,
};
