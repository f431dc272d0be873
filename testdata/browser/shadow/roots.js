const attempt = (label, body) => {
  try {
    console.log(label, body());
  } catch (error) {
    console.log(label, error.name, error instanceof DOMException ? error.message : '');
  }
};
const host = document.createElement('div');
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<p id="in">a<b>b</b></p>';
host.append('light');
const p = root.getElementById('in');
console.log(`${root}`, root.nodeName, root.nodeType, root.mode, root.host === host, host.shadowRoot === root, root.parentNode);
console.log(root.delegatesFocus, root.slotAssignment, root.clonable, root.serializable, root instanceof DocumentFragment);
console.log(p.isConnected, p.getRootNode() === root, p.getRootNode({ composed: true }) === host, p.parentElement, p.parentNode === root);
document.body.append(host);
console.log(p.isConnected, root.isConnected, p.getRootNode({ composed: true }) === document, document.contains(p), host.contains(p));
console.log(document.getElementById('in'), document.querySelector('b'), typeof window.in, p.closest('div'), root.querySelector('div p'));
console.log(host.outerHTML, host.textContent, root.innerHTML, root.textContent, host.cloneNode(true).shadowRoot);
const closed = document.createElement('span').attachShadow({ mode: 'closed' });
console.log(closed.mode, closed.host.shadowRoot);
attempt('twice', () => host.attachShadow({ mode: 'open' }));
attempt('input', () => document.createElement('input').attachShadow({ mode: 'open' }));
attempt('custom', () => document.createElement('x-y').attachShadow({ mode: 'open' }).mode);
attempt('no mode', () => document.createElement('p').attachShadow({}));
attempt('bad mode', () => document.createElement('p').attachShadow({ mode: 'ajar' }));
attempt('cycle', () => p.appendChild(host));
attempt('clone', () => root.cloneNode());
attempt('import', () => document.importNode(root));
attempt('adopt', () => document.adoptNode(root));
attempt('new', () => new ShadowRoot());
const box = document.createElement('div');
box.append(root);
console.log(box.innerHTML, root.childNodes.length);
root.innerHTML = '<form id="f"></form><input form="f"><svg><clipPath></clipPath></svg>';
const [form, field, svg] = root.children;
console.log(field.form === form, (host.remove(), field.form), svg.getElementsByTagName('clippath').length, svg.getElementsByTagName('clipPath').length);
