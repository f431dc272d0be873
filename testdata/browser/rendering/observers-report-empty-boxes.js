// The first report comes even for an element without a size.
const a = document.createElement('div');
new ResizeObserver(([e]) => console.log('detached', e.contentRect.width)).observe(a);
const b = document.body.appendChild(document.createElement('span'));
b.textContent = 'x';
new ResizeObserver(([e]) => console.log('inline', e.contentRect.width)).observe(b);
const c = document.body.appendChild(document.createElement('div'));
new IntersectionObserver(([e]) => console.log('empty', e.isIntersecting, e.intersectionRatio)).observe(c);
