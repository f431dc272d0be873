const attempt = (body) => {
  try {
    console.log(body());
  } catch (error) {
    console.log(error.name, error instanceof DOMException ? error.message : '');
  }
};
const target = document.body;
const event = document.createEvent('Event');
attempt(() => target.dispatchEvent(event));
event.initEvent('x', true, true);
target.addEventListener('x', () => attempt(() => target.dispatchEvent(event)), { once: true });
target.dispatchEvent(event);
event.preventDefault();
event.stopImmediatePropagation();
console.log(event.defaultPrevented, event.cancelBubble, event.target === target);
event.initEvent('y');
console.log(event.defaultPrevented, event.cancelBubble, event.target === target, event.bubbles);
target.addEventListener('y', () => console.log('heard', event.eventPhase === event.AT_TARGET));
target.dispatchEvent(event);
attempt(() => new CustomEvent('z').initCustomEvent());
console.log(JSON.stringify(event), 'isTrusted' in Event.prototype, Object.getOwnPropertyDescriptor(event, 'isTrusted').configurable);
const controller = new AbortController();
const request = new XMLHttpRequest();
controller.signal.onabort = request.onreadystatechange = request.onloadstart = (own) => console.log(own.type, own.isTrusted);
controller.abort();
request.open('GET', 'data:,');
request.send();
request.onreadystatechange = null;
addEventListener('message', (message) => setTimeout(() => {
  console.log(message.isTrusted, message.userActivation);
  target.dispatchEvent(message);
  console.log(message.isTrusted);
}));
postMessage('');
