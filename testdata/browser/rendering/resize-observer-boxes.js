// An observer reports content and border boxes once for each change, and nothing while the size stays.
const box = document.body.appendChild(document.createElement('div'));
box.style.cssText = 'width: 100px; height: 20px; padding: 5px; border: 2px solid';
const changes = [
  () => (box.style.boxSizing = 'border-box'),
  () => (box.style.display = 'none'),
  () => (box.style.display = ''),
  () => box.remove(),
];
new ResizeObserver(([{ contentRect, borderBoxSize }]) => {
  console.log(contentRect.x, contentRect.width, contentRect.height, borderBoxSize[0].inlineSize);
  setTimeout(() => changes.shift()?.());
}).observe(box);
