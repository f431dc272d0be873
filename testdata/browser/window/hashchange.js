// The fragment changes at once, and its event is a task.
onhashchange = (event) => console.log('hashchange', new URL(event.newURL).hash, location.hash);
onload = () => setTimeout(() => {
  location.hash = 'a';
  location.hash = '#a';
  location.href = '#b';
  console.log(location.hash, location.protocol, location.search === '', origin === location.origin);
  Promise.resolve().then(() => console.log('microtask'));
}, 50);
