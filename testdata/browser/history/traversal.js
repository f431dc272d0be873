const where = () => `${location.search}${location.hash} ${JSON.stringify(history.state)}`;
const steps = [() => history.forward(), () => history.go(-2), () => { history.pushState(3, '', '#three'); history.back(); }, () => history.go(5)];
addEventListener('popstate', (event) => {
  console.log('popstate', where(), event.state === history.state, event.constructor.name);
  queueMicrotask(() => console.log('microtask'));
  setTimeout(() => steps.shift()?.(), 30);
});
addEventListener('hashchange', () => console.log('hashchange'));
setTimeout(() => {
  console.log(where());
  const state = { page: 1 };
  history.pushState(state, '', '?page=1');
  console.log(where(), history.state === state, history.state === history.state);
  history.pushState({ page: 0 }, '', '?page=0');
  history.replaceState({ page: 2 }, '', '?page=2');
  history.back();
  console.log('after back', where());
  for (const args of [[() => {}, ''], [1]]) try { history.pushState(...args); } catch (error) { console.log(error.name); }
}, 100);
