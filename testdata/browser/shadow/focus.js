const name = (node) => node && (node.id || node.nodeName);
document.body.insertAdjacentHTML('beforeend', '<input id="plain"><div id="host"><input id="slotted"><input id="unslotted" slot="none"></div><div id="passer"></div>');
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<style>.off { display: none } ::slotted(.gone) { display: none } :host(.away) { display: none }</style><input id="a"><input id="b"><input id="c" class="off"><slot></slot>';
const passing = passer.attachShadow({ mode: 'open', delegatesFocus: true });
passing.innerHTML = '<p>text</p><input id="disabled" disabled><input id="first"><input id="second">';
for (const node of [document, root, host, passing])
  for (const type of ['focus', 'blur', 'focusin', 'focusout'])
    node.addEventListener(type, (event) => console.log(' ', type, 'at', name(node), name(event.target), name(event.relatedTarget)), true);
function focus(element) {
  console.log('-', name(element));
  element.focus();
  console.log(name(document.activeElement), name(root.activeElement), name(passing.activeElement), host.matches(':focus'), host.matches(':focus-within'), name(root.querySelector(':focus')), name(root.querySelector(':focus-within')));
}
[plain, root.getElementById('a'), root.getElementById('b'), root.getElementById('c'), slotted, unslotted, host, passer, passing.lastChild, passer].forEach(focus);
passer.blur();
console.log(name(document.activeElement));
host.tabIndex = 0;
[host, root.getElementById('a'), host, plain].forEach(focus);
host.removeAttribute('tabindex');
slotted.className = 'gone';
focus(slotted);
host.className = 'away';
focus(root.getElementById('a'));
host.className = '';
focus(root.getElementById('a'));
host.blur();
console.log(name(document.activeElement));
focus(root.getElementById('a'));
host.remove();
console.log(name(document.activeElement), name(root.activeElement));
