'use strict';
// The events of user input. https://w3c.github.io/uievents/

const { CustomEvent, Event, events } = require('engine/event');
const { refuse } = require('engine/runtime');
const { defineFields, defineGetters } = require('engine/web-interface');
const { finish } = require('dom/interface');

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const POSITION = { clientX: 0, clientY: 0, screenX: 0, screenY: 0, movementX: 0, movementY: 0 };
const CONTACT = { width: 1, height: 1, pressure: 0, tangentialPressure: 0, tiltX: 0, tiltY: 0, twist: 0 };

function convert(value, fallback) {
  if (value === undefined) return fallback;
  return { boolean: Boolean, number: Number, string: String }[typeof fallback]?.(value) ?? value;
}

// `fields` holds each member of the interface's options with its default.
function defineEvent(name, Parent, fields, mixin = {}, marks = () => undefined) {
  const Class = class extends Parent {
    constructor(type, options = undefined) {
      if (arguments.length === 0) throw require('host/errors').tooFewArguments([name], 1, 0);
      super(type, options);
      const state = events.of(this);
      for (const key of Object.keys(fields)) state[key] = convert(options?.[key], fields[key]);
      Object.assign(state, marks(state));
    }
  };
  defineFields(Class, Object.keys(fields), events.of);
  return finish(Object.defineProperty(Class, 'name', { value: name }), mixin);
}

const Modified = {
  getModifierState(key) {
    return events.of(this)[{ Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' }[key]] ?? false;
  },
};

const UIEvent = defineEvent('UIEvent', Event, { view: null, detail: 0, which: 0 });
const FocusEvent = defineEvent('FocusEvent', UIEvent, { relatedTarget: null });
const InputEvent = defineEvent('InputEvent', UIEvent, { data: null, inputType: '', isComposing: false });
const SubmitEvent = defineEvent('SubmitEvent', Event, { submitter: null });
const ToggleEvent = defineEvent('ToggleEvent', Event, { oldState: '', newState: '', source: null });
const KeyboardEvent = defineEvent(
  'KeyboardEvent',
  UIEvent,
  { key: '', code: '', location: 0, repeat: false, isComposing: false, keyCode: 0, charCode: 0, ...MODIFIERS },
  Modified,
  (state) => ({ which: state.charCode || state.keyCode }),
);
const MouseEvent = defineEvent(
  'MouseEvent',
  UIEvent,
  { ...POSITION, button: 0, buttons: 0, relatedTarget: null, ...MODIFIERS },
  Modified,
  (state) => ({ isMouseEvent: true, which: state.button + 1 }),
);
const PointerEvent = defineEvent('PointerEvent', MouseEvent, {
  pointerId: 0,
  pointerType: '',
  isPrimary: false,
  ...CONTACT,
});

// Where a real pointer is depends on layout, so it is made up. No page is ever scrolled.
function coordinate(event, name) {
  const state = events.of(event);
  if (!state.isTrusted) return state[name];
  const [shown, least] = name.startsWith('movement') ? [0, -2000] : [20, 0];
  return ((state.madeUp ??= {})[name] ??= require('engine/made-up').number('pointer', shown, least, 2000));
}

const ALIASES = { x: 'clientX', y: 'clientY', pageX: 'clientX', pageY: 'clientY' };
for (const name of [...Object.keys(POSITION), ...Object.keys(ALIASES)])
  defineGetters(MouseEvent, { [name]: (event) => coordinate(event, ALIASES[name] ?? name) });

if ('toElement' in MouseEvent.prototype) {
  const leaves = (event) => /^mouse(out|leave)$/.test(event.type);
  const ofMouse = (read) => (event) => (event instanceof PointerEvent ? null : read(event));
  defineGetters(MouseEvent, {
    fromElement: ofMouse((event) => (leaves(event) ? event.target : event.relatedTarget)),
    toElement: ofMouse((event) => (leaves(event) ? event.relatedTarget : event.target)),
  });
}

function createEvent(kind) {
  const Class = { event: Event, htmlevent: Event, customevent: CustomEvent, uievent: UIEvent, mouseevent: MouseEvent }[
    kind.toLowerCase().replace(/s$/, '')
  ];
  if (Class === undefined) refuse(`document.createEvent('${kind}')`);
  const event = new Class('');
  events.of(event).isUninitialized = true;
  return event;
}

module.exports = {
  FocusEvent,
  InputEvent,
  KeyboardEvent,
  MouseEvent,
  PointerEvent,
  SubmitEvent,
  ToggleEvent,
  UIEvent,
  createEvent,
};
