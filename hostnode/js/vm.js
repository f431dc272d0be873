'use strict';
// Code that runs among the snippet's own globals. Other contexts are refused.

const { guessedWords, refuse } = require('engine/runtime');
const { validateObject, validateString } = require('internal/validate');
const native = require('native/vm');

const UNMODELLED_OPTIONS = [
  'breakOnSigint',
  'cachedData',
  'columnOffset',
  'importModuleDynamically',
  'lineOffset',
  'parsingContext',
  'produceCachedData',
];

function checkOptions(options) {
  validateObject(options, 'options');
  const name = UNMODELLED_OPTIONS.find((each) => options[each]);
  if (name) refuse(`the ${name} option of vm`);
  if (options.contextExtensions?.length > 0) refuse('the contextExtensions option of vm');
  if (options.filename !== undefined) validateString(options.filename, 'options.filename');
}

function checkCode(code) {
  if (/\bimport\s*[(/]/.test(code)) refuse('import() in code that vm compiles');
}

// Node puts the faulty line and a caret ahead of the stack, so its text is a guess. Reading it may refuse the run.
function doubtStack(error) {
  const original = Object.getOwnPropertyDescriptor(Object(error), 'stack');
  if (!original?.configurable) return;
  const set = (text) => require('internal/errors').hide(error, 'stack', text);
  const get = () => set(guessedWords(Object.defineProperty(error, 'stack', original).stack)).stack;
  Object.defineProperty(error, 'stack', { get, set });
}

function showingErrors(work) {
  try {
    return work();
  } catch (error) {
    doubtStack(error);
    throw error;
  }
}

const withFilename = (options) => (typeof options === 'string' ? { filename: options } : options);

class Script {
  #run;

  constructor(code, given = {}) {
    const [text, options] = [`${code}`, withFilename(given)];
    checkOptions(options);
    checkCode(text);
    this.#run = showingErrors(() => native.compileScript(options.filename ?? 'evalmachine.<anonymous>', text));
  }

  runInThisContext(options = {}) {
    checkOptions(options);
    if (options.timeout !== undefined) refuse('the timeout option of vm');
    return options.displayErrors === false ? this.#run() : showingErrors(this.#run);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse('printing a vm.Script');
  }
}

for (const name of ['runInContext', 'runInNewContext', 'createCachedData', 'sourceMapURL']) {
  const refuseUse = () => refuse(`vm.Script's ${name}`);
  const descriptor = name === 'sourceMapURL' ? { get: refuseUse } : { value: refuseUse, writable: true };
  Object.defineProperty(Script.prototype, name, { ...descriptor, configurable: true });
}

function compileFunction(code, parameters = [], options = {}) {
  validateString(code, 'code');
  checkOptions(options);
  checkCode(code);
  const isName = (name) => typeof name === 'string' && /^[\w$]+$/.test(name);
  if (!Array.isArray(parameters) || !parameters.every(isName)) refuse('vm.compileFunction with these parameters');
  return showingErrors(() => native.compileFunction(options.filename ?? '', code, parameters));
}

module.exports = {
  Script,
  compileFunction,
  createScript: (code, options) => new Script(code, options),
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(withFilename(options)),
};
