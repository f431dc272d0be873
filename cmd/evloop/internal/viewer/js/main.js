import { byId } from './dom.js';
import { bindTheme } from './header.js';
import { Viewer } from './viewer.js';

// Browsers ration changes of the address, so it follows once the reader rests.
const addressDelay = 120;
let addressTimer;

const viewer = new Viewer(() => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, '', location.href.split('#')[0] + viewer.fragment),
    addressDelay,
  );
});

bindTheme();
addEventListener('hashchange', () => viewer.goTo(location.hash));
viewer.show(JSON.parse(byId('data').textContent), location.hash);
