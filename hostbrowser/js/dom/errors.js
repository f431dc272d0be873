'use strict';
// The DOM's exceptions, as each browser words them.

const { domException } = require('engine/web-interface');
const dom = require('native/dom');

// Each is a name, Chromium's wording and Firefox's. `$` stands for the detail.
const FAULTS = {
  cycle: [
    'HierarchyRequestError',
    'The new child element contains the parent.',
    'The new child is an ancestor of the parent',
  ],
  leaf: ['HierarchyRequestError', 'This node type does not support this method.', 'Cannot add children to a $'],
  secondRoot: [
    'HierarchyRequestError',
    'Only one element on document allowed.',
    'Cannot have more than one Element child of a Document',
  ],
  textInDocument: [
    'HierarchyRequestError',
    "Nodes of type '#text' may not be inserted inside nodes of type '#document'.",
    'Cannot insert a Text as a child of a Document',
  ],
  misplaced: ['HierarchyRequestError', "Nodes of type '$' may not be inserted here.", 'May not add a $ as a child'],
  notChildToRemove: [
    'NotFoundError',
    'The node to be removed is not a child of this node.',
    'The node to be removed is not a child of this node',
  ],
  notChildToPrecede: [
    'NotFoundError',
    'The node before which the new node is to be inserted is not a child of this node.',
    'Child to insert before is not a child of this node',
  ],
  notChildToReplace: [
    'NotFoundError',
    'The node to be replaced is not a child of this node.',
    'Child to be replaced is not a child of this node',
  ],
  selector: ['SyntaxError', "'$' is not a valid selector.", "'$' is not a valid selector"],
  elementName: ['InvalidCharacterError', "The tag name provided ('$') is not a valid name.", 'Invalid element name'],
  attributeName: ['InvalidCharacterError', "'$' is not a valid attribute name.", 'Invalid attribute name'],
  propertyName: ['SyntaxError', "'$' is not a valid property name.", '!An invalid or illegal string was specified'],
  emptyToken: ['SyntaxError', 'The token provided must not be empty.', 'The empty string is not a valid token.'],
  spacedToken: [
    'InvalidCharacterError',
    "The token provided ('$') contains HTML space characters, which are not valid in tokens.",
    'The token can not contain whitespace.',
  ],
  position: [
    'SyntaxError',
    "The value provided ('$') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.",
    '!An invalid or illegal string was specified',
  ],
  noParent: [
    'NoModificationAllowedError',
    'The element has no parent.',
    '!Modifications are not allowed for this document',
  ],
  offset: [
    'IndexSizeError',
    "The offset $ is larger than the Text node's length.",
    '!Index or size is negative or greater than the allowed amount',
  ],
  customName: ['SyntaxError', '"$" is not a valid custom element name', "'$' is not a valid custom element name"],
  nameInUse: [
    'NotSupportedError',
    'the name "$" has already been used with this registry',
    "'$' has already been defined as a custom element",
  ],
  classInUse: [
    'NotSupportedError',
    'this constructor has already been used with this registry',
    '$ have the same constructor',
  ],
  hasAttributes: ['NotSupportedError', 'The result must not have attributes', '!Operation is not supported'],
  hasChildren: ['NotSupportedError', 'The result must not have children', '!Operation is not supported'],
  noHost: ['NotSupportedError', 'This element does not support attachShadow', 'Unable to attach ShadowDOM'],
  secondShadow: [
    'NotSupportedError',
    'Shadow root cannot be created on a host which already hosts a shadow tree.',
    'Unable to re-attach to existing ShadowDOM',
  ],
  shadowCloned: ['NotSupportedError', 'ShadowRoot nodes are not clonable.', '!Operation is not supported'],
  shadowImported: [
    'NotSupportedError',
    'The node provided is a shadow root, which may not be imported.',
    '!Operation is not supported',
  ],
  shadowAdopted: [
    'HierarchyRequestError',
    'The node provided is a shadow root, which may not be adopted.',
    'The adopted node is a shadow root.',
  ],
  dialogIsOpen: [
    'InvalidStateError',
    'The dialog is already open as a non-modal dialog, and therefore cannot be opened as a modal dialog.',
    'Cannot call showModal() on an open non-modal dialog.',
  ],
  dialogIsModal: [
    'InvalidStateError',
    'The dialog is already open as a modal dialog, and therefore cannot be opened as a non-modal dialog.',
    'Cannot call show() on an open modal dialog.',
  ],
  dialogIsDetached: ['InvalidStateError', 'The element is not in a Document.', 'Dialog element is not connected'],
  nothingToObserve: [
    'TypeError',
    "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
    "One of 'childList', 'attributes', 'characterData' must not be false.",
  ],
  contradiction: [
    'TypeError',
    "The options object may only ask for more of '$' when that is true or not present.",
    "'$' must not be false.",
  ],
};

// `where` is as in 'Node.appendChild', or an interface alone for its constructor.
function fault(where, kind, detail = '') {
  const [name, chromium, firefox] = FAULTS[kind];
  const [holder, member] = where.split('.');
  let message = `Failed to ${member ? `execute '${member}' on` : 'construct'} '${holder}': ${chromium}`;
  // Firefox gives some messages, marked with `!`, no prefix.
  if (dom.quirks.hasTerseErrors)
    message = firefox[0] === '!' ? firefox.slice(1) : `${member ? where : `${holder} constructor`}: ${firefox}`;
  message = message.replace('$', () => detail);
  return name === 'TypeError' ? new TypeError(message) : domException(message, name);
}

module.exports = { fault };
