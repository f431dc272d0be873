'use strict';

// The one locale that is modelled is en-US. Any other, and any option that is not understood, refuses the run.

const { assume } = require('engine/made-up');
const { refuse } = require('engine/runtime');

/** Returns the options that are set, after checking each against a list of its values or a test. */
exports.readOptions = (method, locales, options, understood) => {
  if (locales === undefined || locales === 'default') assume('the locale is en-US');
  if (method.includes('Date') || method.includes('Time')) assume('the time zone is UTC');
  const [locale = 'en-US'] = typeof locales === 'string' ? [locales] : Array.from(locales ?? []);
  if (!/^(en(-us)?|default)$/i.test(locale)) refuse(`${method} in the locale ${locale}`);
  const chosen = {};
  for (const [name, value] of Object.entries(options ?? {})) {
    if (value === undefined) continue;
    const allowed = understood[name] ?? [];
    if (typeof allowed === 'function' ? !allowed(value) : !allowed.includes(value)) {
      refuse(`${method} with ${name}: ${String(value)}`);
    }
    chosen[name] = value;
  }
  return chosen;
};
