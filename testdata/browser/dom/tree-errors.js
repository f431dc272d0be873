// Each browser words the DOM's exceptions in its own way.
const { body } = document;
const make = () => document.createElement('i');
for (const attempt of [
  () => body.appendChild(document.documentElement),
  () => body.appendChild(null),
  () => body.removeChild(make()),
  () => body.insertBefore(make(), make()),
  () => body.replaceChild(make(), make()),
  () => new Text('t').appendChild(make()),
  () => document.appendChild(make()),
  () => document.querySelector('#1'),
  () => body.querySelectorAll('li:contains(x)'),
  () => document.createElement('a b'),
  () => body.classList.add('a b'),
  () => body.insertAdjacentHTML('inside', ''),
  () => new MutationObserver(make).observe(body, {}),
  () => new MutationObserver(make).observe(null, { childList: true }),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}
