// Focus events are synchronous. Only Chromium tells an element that loses the focus by removal.
document.body.innerHTML = '<input id="a"><input id="b"><div id="c"></div>';
for (const type of ['focus', 'blur', 'focusin', 'focusout']) {
  document.body.addEventListener(type, (event) => console.log(type, event.target.id, event.relatedTarget?.id, document.activeElement.id), true);
}
setTimeout(() => {
  a.focus();
  c.focus();
  b.focus();
  console.log(document.querySelector(':focus').id);
  b.remove();
  console.log(document.activeElement.tagName);
}, 100);
