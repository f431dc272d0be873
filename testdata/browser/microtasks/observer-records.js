// What each kind of change puts in a record.
const root = document.createElement('div');
root.innerHTML = '<a>1</a><b>2</b>';
const names = (nodes) => [...nodes].map((node) => node.nodeName).join('+');
const show = (r) => [r.type, r.target.nodeName, names(r.addedNodes), names(r.removedNodes), r.previousSibling?.nodeName, r.nextSibling?.nodeName, r.attributeName, r.oldValue].join('/');
const observer = new MutationObserver((records, self) => console.log(self === observer, records.map(show).join(' ')));
observer.observe(root, { childList: true, subtree: true, attributeOldValue: true, attributeFilter: ['class', 'style'], characterDataOldValue: true });
const [a, b] = root.children;
for (const change of [
  () => root.appendChild(a),
  () => root.appendChild(a),
  () => root.replaceChild(a, b),
  () => (a.firstChild.data += '!'),
  () => (a.textContent = 'new'),
  () => (a.id = 'filtered'),
  () => a.classList.add('x', 'y'),
  () => a.classList.add('x'),
  () => (a.style.color = 'red'),
  () => (a.style.color = 'red'),
  () => root.append(b, 'text'),
  () => (b.outerHTML = '<i></i><u></u>'),
]) {
  change();
  console.log(observer.takeRecords().map(show).join(' '));
}
root.innerHTML = '';
