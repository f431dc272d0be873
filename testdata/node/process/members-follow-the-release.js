// A module or member is there exactly when the release has it.
for (const id of ['node:timers/promises', 'node:os', 'node:test', 'node:sqlite', 'node:node:test', 'sys']) {
  try {
    console.log(id, typeof require(id));
  } catch (error) {
    console.log(id, error.code);
  }
}
const members = {
  util: 'isString styleText aborted parseArgs',
  events: 'on once addAbortListener',
  timers: 'enroll promises',
  async_hooks: 'AsyncLocalStorage createHook',
  os: 'availableParallelism devNull',
  process: 'getBuiltinModule getActiveResourcesInfo kill send stdin browser',
  child_process: 'spawn nothing',
  assert: 'partialDeepStrictEqual match',
};
for (const id of Object.keys(members)) console.log(id, members[id].split(' ').map((key) => typeof require(id)[key]).join());
console.log(typeof require('assert').strict.partialDeepStrictEqual, typeof require('util').types.isKeyObject);
console.log(require('process') === process, require('console') === console, require('timers').setTimeout === setTimeout);
