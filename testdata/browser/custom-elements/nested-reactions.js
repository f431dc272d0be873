const log = (...a) => console.log(...a);
customElements.define('x-parent', class extends HTMLElement {
  static observedAttributes = ['a'];
  attributeChangedCallback(name, old, value) {
    log('parent attribute', value);
    if (value === '1') this.setAttribute('a', '2');
    log('parent attribute ends', value);
  }
  connectedCallback() {
    log('parent sees', typeof this.firstChild.hello);
    this.firstChild.setAttribute('b', 'from parent');
    log('parent has set', typeof this.firstChild.hello);
    this.append(document.createElement('x-child'));
    log('parent ends');
  }
});
customElements.define('x-child', class extends HTMLElement {
  static observedAttributes = ['b', 'class'];
  hello() {}
  attributeChangedCallback(name, old, value) {
    log('child attribute', value);
  }
  connectedCallback() {
    log('child connected');
  }
});
document.body.innerHTML = '<x-parent a="1"><x-child></x-child></x-parent>';
log('- built by hand');
const outer = document.createElement('x-parent');
outer.append(document.createElement('x-child'));
document.body.append(outer);
outer.firstChild.classList.add('c');
