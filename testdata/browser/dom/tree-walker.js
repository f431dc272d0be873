const root = document.createElement('div');
root.innerHTML = '<a><b>1</b><!--2--></a><i><u>3</u><s></s></i>4<q></q>';
const name = (node) => node?.localName ?? node?.data ?? null;
const { SHOW_ALL, SHOW_ELEMENT, SHOW_COMMENT, FILTER_ACCEPT, FILTER_REJECT, FILTER_SKIP } = NodeFilter;
const unless = (verdict) => (node) => (node.localName === 'i' ? verdict : FILTER_ACCEPT);
for (const args of [[], [SHOW_ELEMENT | SHOW_COMMENT], [SHOW_ALL, unless(FILTER_SKIP)], [SHOW_ALL, { acceptNode: unless(FILTER_REJECT) }]]) {
  const walker = document.createTreeWalker(root, ...args);
  const all = (step) => {
    const seen = [];
    while (walker[step]()) seen.push(name(walker.currentNode));
    return `${step}: ${seen}`;
  };
  console.log(all('nextNode'), all('previousNode'), all('lastChild'), all('previousSibling'), all('nextSibling'), all('parentNode'), all('firstChild'));
  console.log(`${walker}`, walker.root === root, walker.whatToShow, walker.filter === (args[1] ?? null));
}
const walker = document.createTreeWalker(document);
walker.currentNode = root.firstChild.lastChild;
console.log(name(walker.nextNode()));
