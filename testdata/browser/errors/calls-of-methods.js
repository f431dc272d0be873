const element = document.createElement('p');
const methods = [
  [element, 'getAttribute'], [element, 'insertBefore'], [element, 'removeEventListener'], [element.classList, 'replace'],
  [element.style, 'setProperty'], [document, 'createElement'], [localStorage, 'getItem'], [history, 'pushState'],
  [new Headers(), 'get'], [new FormData(), 'append'], [new XMLHttpRequest(), 'open'], [new ResizeObserver(() => {}), 'observe'],
];
for (const [object, name] of methods) {
  for (const call of [() => object[name](), () => object[name].call({}, 'a', 'b')]) {
    try {
      call();
    } catch (error) {
      console.log(error.name, error.message);
    }
  }
}
