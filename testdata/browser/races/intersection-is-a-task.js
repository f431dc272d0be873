// Intersection observers are called in a task after the frame, in no fixed order in Chromium.
const box = document.body.appendChild(document.createElement('div'));
box.style.height = '10px';
setTimeout(() => {
  for (const n of 'ab')
    new IntersectionObserver(() => {
      console.log('io', n);
      queueMicrotask(() => console.log('micro'));
    }).observe(box);
  requestAnimationFrame(() => {
    console.log('frame');
    setTimeout(() => console.log('timeout'));
    requestAnimationFrame(() => console.log('frame 2'));
  });
}, 150);
