// An observer reports at first, and then whenever its target comes or goes.
const box = document.createElement('div');
box.style.height = '10px';
const changes = [() => document.body.append(box), () => (box.style.display = 'none')];
new IntersectionObserver(([entry]) => {
  console.log(entry.isIntersecting, entry.intersectionRatio, entry.target === box);
  queueMicrotask(() => console.log('microtask'));
  changes.shift()?.();
}).observe(box);
