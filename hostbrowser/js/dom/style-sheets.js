'use strict';
// Constructed style sheets, which hold only their text. https://drafts.csswg.org/cssom/#dom-cssstylesheet-cssstylesheet

const { refuse } = require('engine/runtime');
const { internalSlots } = require('engine/web-interface');
const { finish, illegalConstructor, perObject } = require('dom/interface');
const dom = require('native/dom');

// A state has the `text`, and the `roots` that have ever adopted the sheet.
const sheets = internalSlots('CSSStyleSheet');
const listOf = perObject(() => []);

function apply(root) {
  const states = listOf(root)
    .filter(Boolean)
    .map((sheet) => sheets.of(sheet));
  for (const { roots } of states) roots.add(root);
  dom.adoptSheets(
    root,
    states.map(({ text }) => text),
  );
}

function requireSheet(value) {
  if (sheets.find(value) === undefined) throw require('host/errors').invalidArgType('value', 'CSSStyleSheet');
  return value;
}

class StyleSheet {
  constructor() {
    if (!(this instanceof CSSStyleSheet)) throw illegalConstructor('StyleSheet');
  }
}

class CSSStyleSheet extends StyleSheet {
  constructor(options = undefined) {
    super();
    if (options?.media || options?.disabled) refuse('a constructed style sheet that is disabled or has media');
    sheets.attach(this, { text: '', roots: new Set() });
  }

  replaceSync(text) {
    const state = sheets.of(this);
    state.text = `${text}`;
    state.roots.forEach(apply);
  }
}

finish(StyleSheet);
finish(CSSStyleSheet);

// The array that adoptedStyleSheets gives, whose changes take effect.
const adoptedBy = perObject(
  (root) =>
    new Proxy(listOf(root), {
      set(list, key, value) {
        list[key] = typeof key === 'string' && /^\d+$/.test(key) ? requireSheet(value) : value;
        apply(root);
        return true;
      },
    }),
);

function adopt(root, given) {
  listOf(root).splice(0, Infinity, ...[...given].map(requireSheet));
  apply(root);
}

module.exports = { CSSStyleSheet, StyleSheet, adopt, adoptedBy };
