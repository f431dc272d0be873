// once, passive, signal, handlers that are set again, and the path up to the window.
const button = document.body.appendChild(document.createElement('button'));
const controller = new AbortController();
button.onclick = () => console.log('never');
button.addEventListener('click', () => console.log('once'), { once: true });
button.addEventListener('click', (event) => console.log('passive', event.preventDefault(), event.defaultPrevented), { passive: true });
button.addEventListener('click', { handleEvent: () => controller.abort() });
button.addEventListener('click', () => console.log('aborted'), { signal: controller.signal });
button.onclick = null;
button.onclick = function () {
  console.log('handler', this === button);
  button.click();
  return false;
};
addEventListener('click', (event) => console.log(event.eventPhase, event.defaultPrevented, event.isTrusted, event.composedPath().join()));
button.click();
const ping = new CustomEvent('ping', { detail: 1 });
document.addEventListener('ping', (event) => console.log('capture', event.detail), true);
document.addEventListener('ping', () => console.log('does not bubble'));
button.addEventListener('ping', (event) => event.stopImmediatePropagation());
console.log(button.dispatchEvent(ping), button.dispatchEvent(ping), ping.cancelBubble, ping.currentTarget, ping.target === button);
for (const target of [new EventTarget(), window]) {
  target.addEventListener('plain', () => console.log('bubble listener'));
  target.addEventListener('plain', () => console.log('capture listener'), true);
  target.dispatchEvent(new Event('plain'));
}
