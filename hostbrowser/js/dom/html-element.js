'use strict';
// https://html.spec.whatwg.org/multipage/dom.html#htmlelement

const { refuse } = require('engine/runtime');
const { defineGetters } = require('engine/web-interface');
const { integerOf, reflecting, setAttribute } = require('dom/attributes');
const { Element } = require('dom/element');
const { finish, perObject, tagOf } = require('dom/interface');
const tree = require('dom/tree');
const dom = require('native/dom');

const EDITING_STATES = ['true', 'false', 'plaintext-only'];

const styleOf = perObject((element) => require('dom/style').create(element));
const datasetOf = perObject((element) => require('dom/dataset').create(element));
const layout = () => require('dom/layout');

const HTMLOrSVGElement = {
  get style() {
    return styleOf(this);
  },
  set style(text) {
    styleOf(this).cssText = text;
  },
  get dataset() {
    return datasetOf(this);
  },
  get tabIndex() {
    return integerOf(this, 'tabindex', /^(a|button|input|select|textarea|iframe)$/.test(tagOf(this)) ? 0 : -1);
  },
  set tabIndex(value) {
    setAttribute(this, 'tabindex', `${value | 0}`);
  },
  focus() {
    require('dom/focus').focusByScript(this);
  },
  blur() {
    require('dom/focus').blur(this);
  },
};

class HTMLElement extends Element {
  constructor() {
    return require('dom/custom-elements').construct(new.target);
  }

  get innerText() {
    return dom.innerText(this);
  }

  set innerText(value) {
    const lines = (value === null ? '' : `${value}`).split(/\r\n|[\n\r]/);
    const nodes = lines.flatMap((line, index) => (index > 0 ? [dom.createElement('br', ''), line] : [line]));
    tree.replaceAll(
      this,
      tree.toNode(
        nodes.filter((node) => node !== ''),
        'HTMLElement.innerText',
      ),
    );
  }

  get contentEditable() {
    const value = dom.attribute(this, 'contenteditable')?.toLowerCase();
    if (value === '') return 'true';
    return EDITING_STATES.includes(value) ? value : 'inherit';
  }

  set contentEditable(given) {
    const value = `${given}`.toLowerCase();
    if (value !== 'inherit' && !EDITING_STATES.includes(value)) refuse(`setting contentEditable to '${given}'`);
    setAttribute(this, 'contenteditable', value === 'inherit' ? null : value);
  }

  get isContentEditable() {
    return require('dom/focus').isEditable(this);
  }

  click() {
    require('dom/activation').click(this);
  }
}

defineGetters(HTMLElement, {
  offsetWidth: (element) => layout().size(element, 'offsetWidth'),
  offsetHeight: (element) => layout().size(element, 'offsetHeight'),
  offsetTop: () => layout().unknown('offsetTop'),
  offsetLeft: () => layout().unknown('offsetLeft'),
});

class SVGElement extends Element {}
class MathMLElement extends Element {}

finish(HTMLElement, HTMLOrSVGElement, reflecting('title lang dir accessKey ?hidden ?autofocus'));
finish(SVGElement, HTMLOrSVGElement);
finish(MathMLElement, HTMLOrSVGElement);

module.exports = { HTMLElement, MathMLElement, SVGElement };
