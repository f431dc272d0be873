// A removed subtree is observed until the next notification, and a throwing observer does not stop the others.
const root = document.createElement('div');
const child = root.appendChild(document.createElement('p'));
addEventListener('error', (event) => {
  event.preventDefault();
  console.log('error', event.error.message);
});
new MutationObserver((records) => {
  console.log('first', records.map((record) => record.type).join());
  Promise.resolve().then(() => console.log('promise of the first'));
  child.id = 'too late';
  throw new Error('boom');
}).observe(root, { childList: true, attributes: true, subtree: true });
new MutationObserver((records) => console.log('second', records.length)).observe(child, { attributes: true });
Promise.resolve().then(() => console.log('promise before'));
child.remove();
Promise.resolve().then(() => console.log('promise after'));
child.id = 'in time';
