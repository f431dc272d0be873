// A change to a deeper element is delivered in the same frame, and observers go in order of creation.
const make = (parent) => {
  const box = parent.appendChild(document.createElement('div'));
  box.style.cssText = 'width: 50px; height: 50px';
  return box;
};
const outer = make(document.body);
const inner = make(outer);
addEventListener('error', () => console.log('error'));
const first = new ResizeObserver(([entry]) => console.log('inner', entry.contentRect.width));
const second = new ResizeObserver(() => {
  console.log('outer');
  inner.style.width = '10px';
  requestAnimationFrame(() => console.log('next frame'));
});
second.observe(outer);
first.observe(inner);
