addEventListener('popstate', (event) => console.log('popstate', location.hash, event.state));
addEventListener('hashchange', () => console.log('hashchange', location.hash));
setTimeout(() => {
  history.replaceState(1, '');
  location.hash = 'a';
  console.log('set', history.state);
  queueMicrotask(() => console.log('microtask'));
  setTimeout(() => { location.hash = 'a'; console.log('same hash'); }, 40);
  setTimeout(() => history.back(), 120);
}, 100);
