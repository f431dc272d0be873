import { byId, fill, html } from '../../../viewer/js/dom.js';
import { bindTheme } from '../../../viewer/js/header.js';
import { Engine } from './engine.js';
import { PlayMode } from './play.js';
import { PracticeMode } from './practice.js';

// Tests put their requests to the same engine as the page does.
const engine = (globalThis.engine = new Engine());

// A mode has a label and an element, enter(fields of the address) and leave(). "#mode=NAME" leads to it.
const modes = { play: new PlayMode(engine), practice: new PracticeMode(engine) };

let current;

function followAddress(address) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const name = Object.hasOwn(modes, fields.get('mode')) ? fields.get('mode') : 'play';
  current?.leave();
  current = modes[name];
  for (const mode of Object.values(modes)) mode.element.hidden = mode !== current;
  for (const link of byId('modes').children) link.ariaCurrent = link.dataset.mode === name ? 'page' : null;
  current.enter(fields);
}

const links = Object.entries(modes).map(([name, { label }]) =>
  html('a', { href: `#mode=${name}`, 'data-mode': name }, label),
);
fill(byId('modes'), links);
bindTheme();
// A mode may have rewritten the address again before the event comes.
addEventListener('hashchange', ({ newURL }) => followAddress(newURL));
followAddress(location.href);
