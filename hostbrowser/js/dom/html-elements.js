'use strict';
// The interface of each HTML element. One is made only when it is first needed.

const { defineEventHandler } = require('engine/event-handlers');
const { refuse } = require('engine/runtime');
const { reflecting, setAttribute } = require('dom/attributes');
const { HTMLElement, MathMLElement, SVGElement } = require('dom/html-element');
const { finish, hasAttribute } = require('dom/interface');
const tree = require('dom/tree');
const dom = require('native/dom');

const FIELD = 'name ?disabled ?required';
const TEXT_FIELD = `${FIELD} placeholder autocomplete ?readOnly #maxLength=-1 #minLength=-1`;

// The reflected properties, by the middle of an interface's name.
const REFLECTED = {
  Anchor: '@href target rel download name',
  Button: 'name value ?disabled',
  Details: '?open',
  Dialog: '?open',
  Canvas: '#width=300 #height=150',
  FieldSet: 'name ?disabled',
  Form: 'name target @action ?noValidate',
  Image: '@src alt name #width #height',
  Input: `${TEXT_FIELD} defaultValue:value ?defaultChecked:checked min max step pattern accept ?multiple #size=20`,
  LI: '#value',
  Label: 'htmlFor:for',
  Link: '@href rel type media ~crossOrigin integrity',
  Meta: 'name content',
  OList: '#start=1 ?reversed',
  Option: '?disabled ?defaultSelected:selected',
  Output: 'name',
  Script: '@src type charset ?defer ?noModule ~crossOrigin integrity',
  Select: `${FIELD} ?multiple`,
  Slot: 'name',
  Style: 'type media',
  TableCell: '#colSpan=1 #rowSpan=1',
  TextArea: `${TEXT_FIELD} #rows=2 #cols=20`,
};

const textAs = (name) => ({
  get [name]() {
    return dom.text(this);
  },
  set [name](value) {
    tree.setText(this, `${value}`);
  },
});

const URL_PARTS = ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'];

const Hyperlink = {
  toString() {
    return this.href;
  },
};
for (const part of URL_PARTS) {
  Object.defineProperty(Hyperlink, part, {
    configurable: true,
    enumerable: true,
    get() {
      const { URL } = require('engine/url/url');
      if (URL.canParse(this.href)) return new URL(this.href)[part];
      return part === 'protocol' ? ':' : '';
    },
    set(value) {
      refuse(`setting a link's ${part} to '${value}'`);
    },
  });
}

const Canvas = {
  getContext(kind) {
    return require('dom/canvas').getContext(this, `${kind}`);
  },
};

const Script = {
  get async() {
    return hasAttribute(this, 'async') || dom.isForcedAsync(this);
  },
  set async(value) {
    dom.stopForcingAsync(this);
    setAttribute(this, 'async', value ? '' : null);
  },
};

const MIXINS = {
  Anchor: [textAs('text'), Hyperlink],
  Canvas: [Canvas],
  Output: [textAs('value')],
  Script: [textAs('text'), textAs('textContent'), textAs('innerText'), Script],
  Template: [
    {
      get content() {
        return dom.content(this);
      },
    },
  ],
  Title: [textAs('text')],
};
const FORM_KINDS = /^(Button|Form|Input|Label|Option|Progress|Select|TextArea)$/;

function mixinsOf(kind) {
  if (kind === 'Dialog') return [require('dom/dialog').Dialog];
  if (kind === 'Slot') return [require('dom/slots').Slot];
  if (FORM_KINDS.test(kind)) return require('dom/form-controls')[kind];
  return (kind.startsWith('Table') ? require('dom/tables') : MIXINS)[kind] ?? [];
}

const made = new Map([
  ['HTMLElement', HTMLElement],
  ['MathMLElement', MathMLElement],
  ['SVGElement', SVGElement],
]);

function interfaceCalled(name) {
  if (made.has(name)) return made.get(name);
  const kind = name.slice('HTML'.length, -'Element'.length);
  const Parent = kind === 'Audio' || kind === 'Video' ? interfaceCalled('HTMLMediaElement') : HTMLElement;
  const Class = Object.defineProperty(class extends Parent {}, 'name', { value: name });
  made.set(name, finish(Class, reflecting(REFLECTED[kind] ?? ''), ...mixinsOf(kind)));
  if (kind === 'Body' || kind === 'FrameSet') {
    const own = Object.keys(Class.prototype)
      .filter((key) => key.startsWith('on'))
      .map((key) => key.slice(2));
    // Firefox declares these on HTMLElement alone, and gives them to the window all the same.
    own.push('blur', 'error', 'focus', 'load', 'resize', 'scroll');
    for (const type of new Set(own)) defineEventHandler(Class.prototype, type, theWindow);
  }
  return Class;
}

function theWindow() {
  require('window');
  return globalThis;
}

function interfaceOfElement(name, namespace) {
  if (namespace !== '') return namespace === 'math' ? MathMLElement : SVGElement;
  return interfaceCalled(dom.interfaceOfTag(name) || (name.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement'));
}

function Image(width = undefined, height = undefined) {
  if (new.target === undefined) throw require('host/errors').needsNew('Image');
  const image = dom.createElement('img', '');
  if (width !== undefined) image.width = width;
  if (height !== undefined) image.height = height;
  return image;
}

function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  if (new.target === undefined) throw require('host/errors').needsNew('Option');
  const option = Object.assign(dom.createElement('option', ''), { text, defaultSelected, selected });
  if (value !== undefined) option.value = value;
  return option;
}

// The global of that name.
function globalCalled(name) {
  if (name === 'Image') return Object.assign(Image, { prototype: interfaceCalled('HTMLImageElement').prototype });
  if (name === 'Option') return Object.assign(Option, { prototype: interfaceCalled('HTMLOptionElement').prototype });
  return interfaceCalled(name);
}

module.exports = { globalCalled, interfaceOfElement };
