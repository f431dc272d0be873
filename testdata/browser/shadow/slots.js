const names = (nodes) => `[${nodes.map((node) => node.id ?? node.data)}]`;
const host = document.createElement('div');
host.innerHTML = '<i id="a" slot="x"></i>text<!--c--><i id="b"></i><i id="c" slot="none"></i>';
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<p><slot id="x" name="x"></slot><slot id="rest"></slot></p><slot id="x2" name="x"><u id="fallback"></u></slot>';
const inner = root.firstChild.attachShadow({ mode: 'closed' });
inner.innerHTML = '<slot id="deep"></slot>';
for (const slot of [...root.querySelectorAll('slot'), inner.firstChild])
  console.log(slot.id, slot.name, names(slot.assignedNodes()), names(slot.assignedElements()), names(slot.assignedNodes({ flatten: true })));
console.log([...host.childNodes].map((node) => `${node.assignedSlot?.id}`).join(), root.getElementById('x').assignedSlot);
root.getElementById('x').remove();
console.log(host.firstChild.assignedSlot.id);
const loose = document.createElement('slot');
loose.append('t');
console.log(names(loose.assignedNodes({ flatten: true })));
