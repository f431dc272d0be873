'use strict';
// https://dom.spec.whatwg.org/#interface-shadowroot

const { refuse } = require('engine/runtime');
const { defineGetters } = require('engine/web-interface');
const { fault, finish, illegalConstructor } = require('dom/interface');
const { AdoptedSheets, ById } = require('dom/mixins');
const { DocumentFragment } = require('dom/small-nodes');
const tree = require('dom/tree');
const dom = require('native/dom');

const ATTACH = 'Element.attachShadow';
const UNMODELLED_OPTIONS = ['clonable', 'customElementRegistry', 'referenceTarget', 'serializable'];

const modeOf = (root) => (dom.isClosed(root) ? 'closed' : 'open');

class ShadowRoot extends DocumentFragment {
  constructor() {
    throw illegalConstructor('ShadowRoot');
  }

  get innerHTML() {
    return dom.innerHTML(this);
  }

  set innerHTML(markup) {
    tree.replaceAll(this, dom.parse(dom.host(this), markup === null ? '' : `${markup}`, true));
  }
}

defineGetters(ShadowRoot, {
  mode: modeOf,
  host: dom.host,
  delegatesFocus: dom.delegatesFocus,
  slotAssignment: () => 'named',
  clonable: () => false,
  serializable: () => false,
  activeElement: (root) => require('dom/focus').activeElementOf(root),
});

finish(ShadowRoot, ById, AdoptedSheets);

// https://dom.spec.whatwg.org/#concept-attach-a-shadow-root
function attachShadow(host, options) {
  const mode = `${options?.mode}`;
  if (mode !== 'open' && mode !== 'closed') throw require('host/errors').invalidArgType('mode', 'ShadowRootMode');
  const unmodelled = UNMODELLED_OPTIONS.find((name) => options[name]);
  if (unmodelled) refuse(`a shadow root with the option ${unmodelled}`);
  if (`${options.slotAssignment ?? 'named'}` !== 'named') refuse('slots that are assigned by hand');
  if (!dom.mayBeHost(host)) throw fault(ATTACH, 'noHost');
  if (dom.hasCustomElements() && require('dom/custom-elements').disablesShadow(host))
    refuse('attachShadow on a custom element that disables it');
  const known = dom.shadowRoot(host);
  if (known === null) dom.attachShadow(host, mode === 'closed', options.delegatesFocus);
  else if (modeOf(known) === mode && dom.claimDeclared(known)) dom.children(known).forEach(tree.remove);
  else throw fault(ATTACH, 'secondShadow');
  return dom.shadowRoot(host);
}

module.exports = { ShadowRoot, attachShadow };
