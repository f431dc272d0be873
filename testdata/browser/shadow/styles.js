// What is not displayed cannot take the focus.
document.body.insertAdjacentHTML('beforeend', '<style>.page { display: none } .shown { display: block }</style><div id="host"><input id="light"></div>');
const root = host.attachShadow({ mode: 'open' });
root.innerHTML = '<style></style><p><input id="inner"><slot name="other"></slot><slot id="rest"><input id="fallback"></slot></p>';
const fields = [light, root.getElementById('inner'), root.getElementById('fallback')];
function report(label) {
  const takes = fields.filter((field) => {
    field.focus();
    const hasFocus = field.matches(':focus');
    field.blur();
    return hasFocus;
  });
  console.log(label, '->', takes.map((field) => field.id).join());
}
for (const [rules, classes = ''] of [
  [''], ['input { display: none }'], ['div input, :root { display: none }'], [':host { display: none }'],
  [':host { display: none }', 'shown'], [':host { display: none !important }', 'shown'], [':host { display: block }', 'page'],
  [':host(.a) { display: none } :host { display: block }', 'a'], [':host(:not(.a)) input { display: none }'],
  [':host(:not(.a)) input { display: none }', 'a'], ['::slotted(input) { display: none }'], ['::slotted(p) { display: none }'],
  ['slot[name] ::slotted(*), slot[name]::slotted(*) { display: none }'], ['p ::slotted(*) { display: none }'],
  ['#rest { display: none }'], ['p { visibility: hidden }'],
]) {
  root.firstChild.textContent = rules;
  host.className = classes;
  report(`${rules} ${classes}`);
}
root.firstChild.textContent = 'input { display: block }';
fields[1].className = 'page';
report('a rule of the page');
const sheet = new CSSStyleSheet();
root.adoptedStyleSheets = [sheet];
sheet.replaceSync('input { display: none }');
report('adopted');
console.log(root.adoptedStyleSheets.pop() === sheet, Array.isArray(root.adoptedStyleSheets), sheet instanceof StyleSheet);
document.adoptedStyleSheets.push(sheet);
report('adopted by the document');
document.adoptedStyleSheets = [];
light.slot = 'none';
report('unassigned');
