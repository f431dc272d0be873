customElements.define('x-item', class extends HTMLElement {
  static observedAttributes = ['style', 'data-n', 'hidden', 'class'];
  #count = 0;
  constructor() {
    super();
    console.log('constructor', this.id);
  }
  connectedCallback() {
    console.log('connected', this.id, ++this.#count);
  }
  disconnectedCallback() {
    console.log('disconnected', this.id, this.isConnected);
  }
  attributeChangedCallback(name, before, after) {
    console.log(name, before, after);
  }
});
const box = document.body.appendChild(document.createElement('div'));
box.innerHTML = '<x-item id="a"></x-item><x-item id="b"></x-item><x-item id="c"></x-item>';
const [a, b, c] = box.children;
console.log('- reflected');
a.style.color = 'red';
a.dataset.n = 1;
a.hidden = true;
a.classList.add('x', 'y');
console.log('- outerHTML');
a.outerHTML = '<x-item id="d"></x-item>';
console.log('- replaceChild with a sibling');
box.replaceChild(c, b);
console.log('- replaceChildren');
box.replaceChildren(b, c);
console.log('- before');
b.before(c, 'text');
console.log('- fragment');
const fragment = document.createDocumentFragment();
fragment.append(b, c);
box.append(fragment);
console.log('- a template\'s element');
const template = document.createElement('template');
template.innerHTML = '<x-item id="e"></x-item>';
const stamp = template.content.firstChild.cloneNode(true);
console.log(stamp instanceof customElements.get('x-item'));
box.append(stamp);
stamp.remove();
stamp.cloneNode();
console.log('- text');
box.textContent = '';
