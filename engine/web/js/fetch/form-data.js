'use strict';
// FormData. https://xhr.spec.whatwg.org/#interface-formdata

const { File, blobs, files } = require('engine/blob');
const { definePairIteration, definePrinting } = require('engine/fetch/shapes');
const { refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const web = require('host/web');

const forms = internalSlots('FormData');

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
function createEntry(name, value, filename) {
  const blob = blobs.find(value);
  if (blob === undefined) return [`${name}`, `${value}`];
  const isKept = files.find(value) && filename === undefined;
  return [`${name}`, isKept ? value : new File([value], filename ?? 'blob', { ...files.find(value), type: blob.type })];
}

const valuesOf = (form, name) => forms.of(form).pairs.flatMap(([key, value]) => (key === `${name}` ? [value] : []));

class FormData {
  constructor(form = undefined) {
    if (form !== undefined) refuse('FormData made from a form');
    forms.attach(this, { pairs: [] });
  }

  append(name, value, filename = undefined) {
    forms.of(this).pairs.push(createEntry(name, value, filename));
  }

  delete(name) {
    const state = forms.of(this);
    state.pairs = state.pairs.filter(([key]) => key !== `${name}`);
  }

  get(name) {
    return valuesOf(this, name)[0] ?? null;
  }

  getAll(name) {
    return valuesOf(this, name);
  }

  has(name) {
    return valuesOf(this, name).length > 0;
  }

  set(name, value, filename = undefined) {
    const state = forms.of(this);
    const entry = createEntry(name, value, filename);
    const first = state.pairs.findIndex(([key]) => key === entry[0]);
    state.pairs = state.pairs.filter(([key]) => key !== entry[0]);
    state.pairs.splice(first < 0 ? state.pairs.length : first, 0, entry);
  }
}

definePairIteration(FormData, (form) => forms.of(form).pairs);
defineInterface(FormData);
web.checkCalls?.(FormData);
definePrinting(FormData, (form) =>
  Object.fromEntries(
    forms.of(form).pairs.map(([name]) => {
      const values = valuesOf(form, name);
      return [name, values.length > 1 ? values : values[0]];
    }),
  ),
);

module.exports = { FormData };
