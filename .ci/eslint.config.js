'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    // Built-in libraries get the language's globals, and few others: a snippet may have replaced the host's.
    languageOptions: { sourceType: 'commonjs', globals: globals.commonjs },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  {
    files: ['cmd/evloop/internal/viewer/js/*.js'],
    languageOptions: { sourceType: 'module', globals: globals.browser },
  },
  // Go cuts these functions out one by one.
  { files: ['cmd/evloop/internal/quiz/beliefs.js'], rules: { 'no-unused-vars': 'off' } },
  {
    files: ['cmd/evloop/internal/playground/web/js/*.js'],
    languageOptions: { sourceType: 'module', globals: { ...globals.browser, BUILD: 'readonly' } },
  },
  { files: ['hostnode/**/*.js'], languageOptions: { globals: { process: 'readonly' } } },
  {
    files: ['scripts/**/*.js', 'scripts/record-*', 'scripts/check-quiz', '.ci/*.js'],
    languageOptions: { globals: globals.node },
  },
];
