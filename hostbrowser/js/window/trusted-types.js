'use strict';
// https://w3c.github.io/trusted-types/dist/spec/ on a page that does not enforce them, so any sink takes their text.

const { refuse } = require('engine/runtime');
const { defineInterface, internalSlots } = require('engine/web-interface');
const { name: browser } = require('native/profile');

const KINDS = ['HTML', 'Script', 'ScriptURL'];

function uncallable(name) {
  const Class = class {
    constructor() {
      throw require('host/errors').illegalConstructor(name);
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  return { Class, slots: internalSlots(name) };
}

function make({ Class, slots }, state) {
  const object = Object.create(Class.prototype);
  slots.attach(object, state);
  return object;
}

function finish({ Class }, members) {
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  defineInterface(Class);
  exports[Class.name] = Class;
}

const missingRule = (policy, method) =>
  new TypeError(
    browser === 'firefox'
      ? `TrustedTypePolicy.${method}: Function missing.`
      : `Failed to execute '${method}' on 'TrustedTypePolicy': Policy ${policy}'s TrustedTypePolicyOptions did not specify a '${method}' member.`,
  );

const [policy, factory] = [uncallable('TrustedTypePolicy'), uncallable('TrustedTypePolicyFactory')];
const texts = Object.fromEntries(KINDS.map((kind) => [kind, uncallable(`Trusted${kind}`)]));
const empty = (kind) => make(texts[kind], { text: '' });
const [emptyHTML, emptyScript] = [empty('HTML'), empty('Script')];

const policyMembers = {
  get name() {
    return policy.slots.of(this).name;
  },
};

const factoryMembers = {
  createPolicy(name, rules = undefined) {
    if (`${name}` === 'default') refuse('a default policy of trustedTypes');
    const { createHTML, createScript, createScriptURL } = rules ?? {};
    return make(policy, { name: `${name}`, createHTML, createScript, createScriptURL });
  },
  getAttributeType: () => refuse('trustedTypes.getAttributeType'),
  getPropertyType: () => refuse('trustedTypes.getPropertyType'),
  get emptyHTML() {
    return emptyHTML;
  },
  get emptyScript() {
    return emptyScript;
  },
  get defaultPolicy() {
    return null;
  },
};

for (const kind of KINDS) {
  const [text, method] = [texts[kind], `create${kind}`];
  finish(text, {
    toJSON() {
      return text.slots.of(this).text;
    },
    toString() {
      return text.slots.of(this).text;
    },
  });
  policyMembers[method] = function (input, ...more) {
    const { name, [method]: rule } = policy.slots.of(this);
    if (rule === undefined) throw missingRule(name, method);
    return make(text, { text: `${rule(`${input}`, ...more) ?? ''}` });
  };
  factoryMembers[`is${kind}`] = (value) => text.slots.find(value) !== undefined;
}
finish(policy, policyMembers);
finish(factory, factoryMembers);

exports.trustedTypes = make(factory, {});
