for (const mistake of [
  () => document.body.appendChild('<p>'),
  () => document.body.appendChild({}),
  () => document.body.addEventListener('click', 'go()'),
  () => document.body.addEventListener('click'),
  () => document.body.dispatchEvent('click'),
  () => document.body.dispatchEvent({ type: 'click' }),
  () => new MutationObserver(),
  () => requestAnimationFrame(undefined),
  () => queueMicrotask(Promise.resolve()),
  () => setTimeout(),
  () => Image(),
  () => new Element(),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
