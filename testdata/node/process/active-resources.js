// Only referenced timers and immediates are active resources.
const list = () => process.getActiveResourcesInfo().filter((kind) => /Timeout|Immediate/.test(kind));
setImmediate(() => {});
setImmediate(() => setTimeout(() => console.log(list()), 1));
setTimeout(() => {}, 10000).unref();
console.log(list());
