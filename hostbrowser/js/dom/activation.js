'use strict';
// What a click does besides its event. https://dom.spec.whatwg.org/#eventtarget-activation-behavior

const { Event, events } = require('engine/event');
const { dispatch } = require('engine/event-target');
const { refuse } = require('engine/runtime');
const fields = require('dom/form-state');
const { fireEvent } = require('dom/host-events');
const { hasAttribute, tagOf } = require('dom/interface');
const { PointerEvent } = require('dom/ui-events');
const dom = require('native/dom');

const clicking = new Set();
const submission = () => require('dom/form-submission');

function click(element, isTrusted = false) {
  if (fields.isDisabled(element) || clicking.has(element)) return;
  const event = new PointerEvent('click', {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: globalThis,
    pointerId: -1,
  });
  events.of(event).isTrusted = isTrusted;
  clicking.add(element);
  dispatch(element, event);
  clicking.delete(element);
}

function toggling(input) {
  const isRadio = fields.typeOf(input) === 'radio';
  const checked = fields.groupOf(input).find(fields.isChecked);
  return {
    before: () => fields.setChecked(input, isRadio || checked === undefined),
    after(isCanceled) {
      if (isCanceled) fields.setChecked(checked ?? input, checked !== undefined);
      else if (dom.isConnected(input) && !(isRadio && checked === input)) {
        fireEvent(input, Event, 'input', { bubbles: true, composed: true });
        fireEvent(input, Event, 'change', { bubbles: true });
      }
    },
  };
}

function pressButton(button) {
  const [form, type] = [fields.formOf(button), fields.typeOf(button)];
  if (hasAttribute(button, 'popovertarget') || hasAttribute(button, 'commandfor')) refuse('popovers and commands');
  if (form === null || fields.isDisabled(button)) return;
  if (type === 'submit' || type === 'image') submission().submit(form, button);
  else if (type === 'reset') submission().reset(form);
}

function goToFragment(href) {
  const navigate = () => require('window/session').navigate(href);
  if (dom.quirks.followsLinksInATask)
    require('internal/tasks').queueTask('navigation', `the link to ${href}`, navigate);
  else navigate();
}

function followLink(link) {
  const href = dom.attribute(link, 'href').trim();
  if (/^javascript:\s*(void\s*\(?\s*0\s*\)?)?\s*;?$/i.test(href)) return;
  if (href.startsWith('#')) goToFragment(href);
  else if (!hasAttribute(link, 'download') && dom.attribute(link, 'target') !== '_blank')
    submission().navigate('a link whose click is not cancelled');
}

function passToControl(label, event, target) {
  const { isTrusted } = events.of(event);
  const control = fields.controlOfLabel(label);
  if (control === null || dom.encloses(control, target)) return;
  require('dom/focus').focus(control);
  click(control, isTrusted);
}

function toggleDetails(summary) {
  if (dom.isSummary(summary)) dom.parent(summary).toggleAttribute('open');
}

// The behaviour of the first of the nodes that has one.
function activationOf(nodes, event) {
  for (const node of nodes) {
    const tag = tagOf(node);
    if (tag === 'input' && fields.isCheckable(node)) return toggling(node);
    const action =
      tag === 'a' && hasAttribute(node, 'href')
        ? followLink
        : { button: pressButton, input: pressButton, label: passToControl, summary: toggleDetails }[tag];
    if (action !== undefined) return { after: (isCanceled) => isCanceled || action(node, event, nodes[0]) };
  }
  return undefined;
}

module.exports = { activationOf, click };
