// Every text reaches the page through these, and only ever as a text node.

export const byId = (id) => document.getElementById(id);

const colourCode = /\p{Cc}\[[\d;:]*m/gu;
const disruptive = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

function escaped(character) {
  const code = character.codePointAt(0).toString(16);
  return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code.padStart(4, '0')}`;
}

/** Drops a terminal's colours, and spells out what would be invisible or reorder the line. */
export function harmless(text) {
  return text.replace(colourCode, (code) => (code[0] === '\x1b' ? '' : code)).replace(disruptive, escaped);
}

/** Replaces a node's children. Strings become text, arrays are flattened, and what is false or empty is left out. */
export function fill(node, ...children) {
  const kept = children.flat(Infinity).filter((child) => child);
  node.replaceChildren(...kept.map((child) => (typeof child === 'string' ? harmless(child) : child)));
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Joins the names whose value is true. */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(' ');

/** Scrolls a panel, and never the window, until a child is in view. */
export function reveal(panel, child) {
  if (!child) return;
  const [outer, inner] = [panel.getBoundingClientRect(), child.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    panel.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 2;
  }
}

/** Runs a redraw, and gives the focus back to the successor of a control that it replaces. */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const panel = focused?.parentElement?.closest('[id]');
  redraw();
  if (!panel || focused.isConnected) return;
  const same = (other) => JSON.stringify(other.dataset) === JSON.stringify(focused.dataset);
  const successor = [...panel.querySelectorAll('button, [role=button]')].find(same);
  (successor ?? panel.closest('[tabindex]'))?.focus({ preventScroll: true });
}
