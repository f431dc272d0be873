// Libraries once toggled a text node to get a microtask.
const node = document.createTextNode('0');
new MutationObserver(() => console.log('observer', node.data)).observe(node, { characterData: true });
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('first')).then(() => (node.textContent = '1')).then(() => console.log('third'));
node.data = 1;
const table = document.createElement('table');
table.innerHTML = '<tr><td>a<td>b';
console.log(table.rows[0].cells.length, table.innerHTML, Array.from(table.querySelectorAll('td'), (cell) => cell.innerText).join());
console.log(new Image(1).outerHTML, document.createElement('x-y') instanceof HTMLElement, document.body.constructor.name);
