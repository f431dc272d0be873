const attempt = (name, body) => {
  try {
    const result = body();
    if (result instanceof Promise) result.catch((error) => console.log(name, 'rejects:', error.message));
    else console.log(name, 'works');
  } catch (error) {
    console.log(error.name, error.message);
  }
};
const nothing = () => {};
const calls = {
  setTimeout: nothing, clearTimeout: 0, queueMicrotask: nothing, requestAnimationFrame: nothing,
  structuredClone: 1, postMessage: 1, atob: '', reportError: 1, fetch: 'data:,',
};
for (const [name, argument] of Object.entries(calls)) attempt(name, () => ({ own: window[name] }).own(argument));
attempt('null', () => setTimeout.call(null, nothing));
attempt('bound', () => ({ own: setTimeout.bind(window) }).own(nothing));

const { now } = performance, { randomUUID } = crypto, { getItem } = localStorage, { postTask } = scheduler;
const { querySelector, getElementById, createElement } = document;
for (const method of [now, randomUUID, getItem, querySelector, getElementById, createElement]) attempt(method.name, () => method('a'));
attempt('postTask', () => postTask(nothing));
