const attempt = (body) => {
  try {
    console.log(body());
  } catch (error) {
    console.log(error.name, error.message);
  }
};
addEventListener('error', (event) => console.log('reported', event.error.name, event.error.message));
class Plain extends HTMLElement {}
attempt(() => new Plain());
attempt(() => new HTMLElement());
attempt(() => customElements.define('plain', Plain));
customElements.define('x-plain', Plain);
attempt(() => customElements.define('x-plain', class extends HTMLElement {}));
attempt(() => customElements.define('x-other', Plain));
attempt(() => `${new Plain().outerHTML} ${new Plain()} ${customElements.getName(Plain)} ${customElements.get('x-no')}`);
customElements.define('x-throws', class extends HTMLElement {
  connectedCallback() {
    throw new Error('in connectedCallback');
  }
});
attempt(() => document.body.appendChild(document.createElement('x-throws')).localName);
customElements.define('x-eager', class extends HTMLElement {
  constructor() {
    super();
    this.textContent = 'too early';
  }
});
attempt(() => `${document.createElement('x-eager')}`);
customElements.define('x-marked', class extends HTMLElement {
  constructor() {
    super();
    this.id = 'too-early';
  }
});
attempt(() => `${document.createElement('x-marked')}`);
customElements.whenDefined('plain').catch((error) => console.log(error.name, error.message));
