const name = (node) => (node === window ? 'window' : node && (node.id || (node.host ? `${node.host.id}-root` : node.nodeName)));
document.body.insertAdjacentHTML('beforeend', '<div id="outer"><b id="light"></b></div>');
const open = outer.attachShadow({ mode: 'open' });
open.innerHTML = '<p id="inner"><slot id="s1"></slot></p><i id="side"></i>';
const closed = open.firstChild.attachShadow({ mode: 'closed' });
closed.innerHTML = '<u id="deep"><slot id="s2"></slot></u>';
const [deep, side] = [closed.firstChild, open.lastChild];
const all = [document.body, outer, light, open, open.firstChild, open.querySelector('slot'), side, closed, deep, deep.firstChild];
for (const node of all)
  for (const capture of [true, false])
    node.addEventListener('x', (event) => {
      const path = capture ? event.composedPath().map(name).join() : '';
      console.log(name(node), event.eventPhase, name(event.target), name(event.relatedTarget), window.event === event, path);
    }, capture);
function send(label, target, event) {
  console.log(`- ${label}`);
  target.dispatchEvent(event);
  console.log('afterwards', name(event.target), name(event.relatedTarget), event.composedPath().length);
}
send('slotted', light, new Event('x', { bubbles: true }));
send('composed', deep, new Event('x', { bubbles: true, composed: true }));
send('composed, not bubbling', deep, new Event('x', { composed: true }));
send('not composed', deep, new Event('x', { bubbles: true }));
send('related in the outer tree', deep, new MouseEvent('x', { bubbles: true, composed: true, relatedTarget: side }));
send('related in a shadow tree', document.body, new FocusEvent('x', { relatedTarget: deep }));
send('from inside to the host', side, new FocusEvent('x', { composed: true, relatedTarget: outer }));
send('related to itself', side, new FocusEvent('x', { composed: true, relatedTarget: side }));
