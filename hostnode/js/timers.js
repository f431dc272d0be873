'use strict';
// The timers module. The host adds `promises`.

const scheduling = require('internal/scheduling');

for (const kind of ['Timeout', 'Immediate', 'Interval']) {
  for (const name of [`set${kind}`, `clear${kind}`]) exports[name] = scheduling[name];
}
