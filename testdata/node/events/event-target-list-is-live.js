// In Node a listener added during a dispatch runs unless the last one added it, and only the first sees the event's phase.
const target = new EventTarget();
const log = (label) => (event) => console.log(label, event.eventPhase, event.currentTarget === target);
const removed = log('removed');
target.addEventListener('go', (event) => {
  log('first')(event);
  target.addEventListener('go', () => target.addEventListener('go', log('added by the last')), { once: true });
  target.removeEventListener('go', removed);
}, { once: true });
target.addEventListener('go', removed);
target.addEventListener('go', log('capturing'), true);
target.dispatchEvent(new Event('go'));
console.log('again');
target.dispatchEvent(new Event('go'));
target.addEventListener('passive', (event) => event.preventDefault(), { passive: true });
console.log(target.dispatchEvent(new Event('passive', { cancelable: true })));
