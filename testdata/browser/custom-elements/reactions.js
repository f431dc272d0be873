class Item extends HTMLElement {
  static observedAttributes = ['size'];
  constructor() {
    super();
    console.log('constructor', this.id, this.isConnected);
  }
  connectedCallback() {
    console.log('connected', this.id, this.isConnected);
  }
  disconnectedCallback() {
    console.log('disconnected', this.id, this.isConnected);
  }
  attributeChangedCallback(...args) {
    console.log('attribute', this.id, ...args);
  }
}
const [left, right] = ['div', 'div'].map((tag) => document.body.appendChild(document.createElement(tag)));
left.innerHTML = '<x-item id="early" size="1"></x-item>';
const loose = Object.assign(document.createElement('x-item'), { id: 'loose' });
new MutationObserver(() => console.log('observer')).observe(left, { childList: true });
customElements.whenDefined('x-item').then((Class) => console.log('defined', Class === Item));
customElements.define('x-item', Item);
console.log(left.firstChild instanceof Item, loose instanceof Item, customElements.get('x-item') === Item);

console.log('- upgrade on insertion');
left.append(loose);
console.log('- attributes');
const made = document.createElement('x-item');
made.id = 'made';
made.setAttribute('size', 2);
made.setAttribute('size', 2);
made.removeAttribute('size');
console.log('- move');
right.append(loose);
console.log('- several at once');
right.append(made, left.firstChild, Object.assign(new Item(), { id: 'new' }));
console.log('- markup');
right.innerHTML = '<x-item id="outer" size="3"><x-item id="inner"></x-item></x-item>';
console.log('- clone');
const copy = right.cloneNode(true);
console.log('- markup outside the document');
copy.innerHTML = '<x-item id="outside"></x-item>';
console.log('- adjacent markup');
left.insertAdjacentHTML('beforeend', '<x-item id="a"></x-item><x-item id="b"></x-item>');
console.log('- replace');
left.firstChild.replaceWith(made);
console.log('- template');
const template = document.createElement('template');
template.innerHTML = '<x-item id="stamped"></x-item>';
const stamp = template.content.cloneNode(true);
console.log('cloned');
left.replaceChildren(stamp);
document.importNode(template.content, true);
console.log('- upgrade');
customElements.upgrade(template.content.cloneNode(true));
console.log('- remove');
right.remove();
