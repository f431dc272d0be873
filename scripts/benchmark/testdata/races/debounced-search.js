// evloop: --stub /search?q=re=api/search-re.json@5ms..60ms --stub /search?q=react=api/search-react.json@5ms..60ms
// A search box must end up showing the results for what was typed last.
const assert = require('node:assert');

function debounce(action, wait) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => action(...args), wait);
  };
}

class SearchBox {
  results = [];
  onInput = debounce((query) => this.search(query), 10);

  async search(query) {
    const response = await fetch(`https://api.example.com/search?q=${encodeURIComponent(query)}`);
    const { hits } = await response.json();
    this.results = hits;
  }
}

const box = new SearchBox();

function type(text, then) {
  box.onInput(text);
  if (then) setTimeout(then, 40);
}

box.onInput('r');
type('re', () => {
  box.onInput('rea');
  type('react');
});

process.once('beforeExit', () => {
  assert.deepStrictEqual(box.results, ['react', 'react-dom']);
  console.log('showing', box.results.join(', '));
});
