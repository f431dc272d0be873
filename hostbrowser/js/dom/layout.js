'use strict';
// What can be said of an element's looks without layout.

const { refuse } = require('engine/runtime');
const { inlineValue } = require('dom/css');
const { ELEMENT, TEXT, lineage, tagOf } = require('dom/interface');
const dom = require('native/dom');

const BLOCK =
  /^(div|p|h[1-6]|[uod]l|li|d[dt]|section|article|aside|header|footer|main|nav|form|pre|blockquote|figure|fieldset|hr)$/;

const { isRendered } = dom;

function sheetsMayMention(pattern) {
  const sheets = dom.select(dom.document(), 'style, link[rel~=stylesheet]');
  return sheets.some((sheet) => tagOf(sheet) === 'link' || pattern.test(dom.text(sheet)));
}

// A value that only layout could give. Reading it merely to force a reflow is fine, and any use is refused.
const unknown = (member, name = member) => dom.unusedValue(member, `layout, which ${name} needs`);

// `member` is offsetWidth, offsetHeight, clientWidth or clientHeight.
function size(element, member) {
  const pixels = dom.size(element, member);
  return Number.isNaN(pixels) ? unknown(member) : pixels;
}

// Pieces of text, and the numbers of line breaks that blocks ask for.
// https://html.spec.whatwg.org/multipage/dom.html#rendered-text-collection-steps
function collect(node, keepsSpaces) {
  if (dom.type(node) === TEXT)
    return [keepsSpaces ? dom.data(node).replaceAll(' ', '\0') : dom.data(node).replace(/[\t\n\r ]+/g, ' ')];
  if (dom.type(node) !== ELEMENT || !isRendered(node)) return [];
  const tag = tagOf(node);
  if (tag === 'br') return ['\n'];
  if (/^(table|tr|td|th|select|details|textarea)$/.test(tag) || inlineValue(node, 'display') !== '')
    refuse(`innerText around this <${tag}>`);
  const inner = dom.children(node).flatMap((child) => collect(child, keepsSpaces || tag === 'pre'));
  const breaks = tag === 'p' ? 2 : 1;
  return BLOCK.test(tag) ? [breaks, ...inner, breaks] : inner;
}

function innerText(element) {
  if (!isRendered(element)) return dom.text(element);
  const styles = /text-transform|white-space|visibility/;
  const isStyled = [...lineage(element), ...dom.select(element, '[style]')].some((each) =>
    styles.test(dom.attribute(each, 'style') ?? ''),
  );
  const hasElements = dom.childElements(element).some((child) => tagOf(child) !== 'br');
  if (isStyled || sheetsMayMention(styles) || (hasElements && sheetsMayMention(/display/)))
    refuse('innerText under these styles');
  const keepsSpaces = lineage(element).some((each) => tagOf(each) === 'pre');
  let [text, pending] = ['', 0];
  for (const piece of dom.children(element).flatMap((child) => collect(child, keepsSpaces))) {
    if (typeof piece === 'number') pending = Math.max(pending, piece);
    else if (piece !== '' && !(piece === ' ' && (pending > 0 || text === ''))) {
      text += '\n'.repeat(text === '' ? 0 : pending) + piece;
      pending = 0;
    }
  }
  return text.replace(/ +/g, ' ').replace(/^ | $/gm, '').replaceAll('\0', ' ');
}

module.exports = { innerText, isRendered, size, unknown };
