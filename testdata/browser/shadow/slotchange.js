const log = console.log;
const pause = () => new Promise((resolve) => setTimeout(resolve));
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
const host = make('div');
const root = host.attachShadow({ mode: 'open' });
root.addEventListener('slotchange', (event) => {
  log('slotchange', event.target.id, event.bubbles, event.composed, event.isTrusted);
  queueMicrotask(() => log('  its microtask'));
});
host.addEventListener('slotchange', () => log('never'));
const [a, b, rest] = [make('slot', { id: 'a', name: 'a' }), make('slot', { id: 'b', name: 'b' }), make('slot', { id: 'rest' })];
const [one, two] = [make('i', { slot: 'a' }), make('i', { slot: 'b' })];
const steps = {
  'empty slots': () => root.append(a, b, rest),
  'b, then a': () => host.append(two, one),
  'with an observer': () => {
    const observer = new MutationObserver(() => {
      log('observer');
      observer.disconnect();
      queueMicrotask(() => log('  microtask of the observer'));
    });
    host.append('text');
    queueMicrotask(() => log('between'));
    observer.observe(host, { attributes: true });
    host.title = 't';
  },
  'text changes': () => (host.lastChild.data = 'other'),
  comment: () => host.append(new Comment()),
  'moves to a': () => (two.slot = 'a'),
  'same name': () => (two.slot = 'a'),
  'there and back': () => ((two.slot = 'b'), (two.slot = 'a')),
  reordered: () => host.append(two),
  'moved to its own place': () => host.append(two),
  'fallback of an empty slot': () => b.append('x'),
  'fallback of a full slot': () => a.append('x'),
  'fallback removed': () => b.firstChild.remove(),
  'slot renamed': () => (b.name = 'a'),
  'earlier slot takes over': () => root.prepend(b),
  'slot removed': () => (b.addEventListener('slotchange', () => log('at b')), b.remove()),
  'slot returns first': () => root.prepend(b),
  'first slot renamed': () => (b.name = 'b'),
  'all replaced': () => (host.innerHTML = '<i></i><i slot="b"></i>'),
  emptied: () => (host.textContent = ''),
  filled: () => (host.innerHTML = '<i></i><i slot="b"></i><i slot="a"></i>'),
  'new slots': () => (root.innerHTML = '<slot id="n1" name="a"></slot><p><slot id="n2"></slot></p><slot id="n3" name="b">f</slot>'),
  nested: () => (root.querySelector('p').attachShadow({ mode: 'open' }).innerHTML = '<slot id="deep"></slot>'),
  'through both': () => {
    root.querySelector('p').shadowRoot.firstChild.addEventListener('slotchange', (event) => log('deep hears', event.target.id));
    host.append('more');
  },
  'empty slot with a fallback': () => root.append(make('slot', { id: 'n4', name: 'z', textContent: 'f' })),
};
(async () => {
  document.body.append(host);
  for (const [name, step] of Object.entries(steps)) {
    log(`- ${name}`);
    queueMicrotask(() => log('before'));
    step();
    queueMicrotask(() => log('after'));
    await pause();
  }
})();
