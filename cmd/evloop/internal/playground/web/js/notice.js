import { byId, fill, html } from '../../../viewer/js/dom.js';

/** Shows a message above everything, or with none, takes it away. */
export function notify(message) {
  const close = html('button', { type: 'button', class: 'small' }, 'Dismiss');
  close.addEventListener('click', () => notify());
  fill(byId('notice'), message && [html('span', {}, message), close]).hidden = !message;
}
