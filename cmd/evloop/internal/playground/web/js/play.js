// The mode in which one edits a snippet. It keeps the text: in a draft once it is edited, and in the address until then.
import { byId, fill, html } from '../../../viewer/js/dom.js';
import { shortened } from '../../../viewer/js/words.js';
import { Answer } from './answer.js';
import { listDrafts, rescued, saveDraft } from './drafts.js';
import { examples } from './examples.js';
import { decode, encode, LinkError } from './link.js';
import { notify } from './notice.js';
import { blank, checked } from './snippet.js';
import { showDownload } from './status.js';
import { Workbench } from './workbench.js';

/** The pause in typing after which the engine is asked. */
const typingDelay = 100;
/** Browsers ration changes of the address. */
const addressDelay = 150;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });
const bareAddress = () => location.href.split('#')[0];

export class PlayMode {
  label = 'Playground';
  element = byId('play-mode');
  #engine;
  #workbench = new Workbench({ onChange: () => this.#changed(), onLeave: () => this.#leaveEditor() });
  #answer;
  /** The draft that holds the workbench's snippet, if one does. */
  #draft;
  /** Whether the address must hold the snippet. A first visit's keeps clean. */
  #isInAddress = false;
  /** Whether the mode's own tab leads back to the workbench's snippet. From a puzzle, it leads to the drafts. */
  #isResumed = false;
  /** The snippet that the menu has opened. The menu keeps its place for that, so that arrow keys can go on from there. */
  #chosen;
  #typingTimer;
  #addressTimer;

  constructor(engine) {
    this.#engine = engine;
    this.#answer = new Answer(engine, this.#workbench, () => this.#updateAddressSoon());
    addEventListener('storage', () => this.#followOtherTab());
    byId('open').addEventListener('change', ({ target }) => this.#choose(target.value));
    byId('sharing').addEventListener('toggle', ({ newState }) => newState === 'open' && this.#share());
    byId('keys').querySelector('dl').append(byId('editor-keys').content);
    // It is within what is hidden until there is an answer.
    document.body.append(byId('keys'));
  }

  /** Takes the fields of the address. Without a snippet there, it opens this tab's draft, or else the latest. */
  async enter(fields) {
    this.#engine.onProgress = showDownload;
    if (fields.has('code')) {
      try {
        this.open(await decode(fields.get('code')), fields, fields.has('puzzle') ? 'A puzzle' : 'From a link');
        this.#isResumed = !fields.has('puzzle');
        return;
      } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        notify(`This link is ${error.message}. Your own drafts are as they were.`);
        fields = new URLSearchParams();
      }
    }
    if (fields.has('mode') && this.#isResumed) return this.#answer.goTo(this.#answer.place);
    const drafts = listDrafts();
    const draft = drafts.find(({ id }) => id === history.state?.draft) ?? drafts[0];
    if (draft) return this.#openDraft(draft, fields);
    this.open(examples[0], fields, 'An example');
    this.#isInAddress = false;
  }

  leave() {
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#addressTimer);
    this.#answer.close();
  }

  /** Shows a snippet that is no draft, at a place such as "view=why&why=1,2". */
  open(snippet, place, origin) {
    this.#draft = undefined;
    this.#isInAddress = true;
    this.#load(checked(snippet), place, origin);
  }

  #openDraft(draft, place) {
    this.#draft = draft;
    this.#isInAddress = false;
    this.#load(draft.snippet, place, 'Saved in this browser');
  }

  #load(snippet, place, origin) {
    clearTimeout(this.#typingTimer);
    this.#isResumed = true;
    fill(byId('kept'), origin);
    this.#workbench.load(snippet);
    this.#drawMenu();
    this.#answer.goTo(place);
  }

  #changed() {
    const saved = saveDraft(this.#workbench.snippet, this.#draft);
    const isNew = saved && saved.id !== this.#draft?.id;
    this.#draft = saved;
    this.#isInAddress = !saved;
    this.#isResumed = true;
    fill(byId('kept'), saved ? 'Saved in this browser' : 'Kept only in the address');
    // A reload must find the new draft, however soon it comes.
    if (isNew) this.#updateAddress();
    this.#updateAddressSoon();
    this.#answer.abandon();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => {
      this.#answer.refresh();
      this.#drawMenu();
    }, typingDelay);
  }

  #followOtherTab() {
    const before = this.#draft;
    this.#draft &&= rescued(before);
    if (this.#draft !== before && !this.element.hidden) this.#updateAddress();
    this.#drawMenu();
  }

  #leaveEditor() {
    byId('story').focus();
    if (document.activeElement !== byId('story')) byId('views').firstChild.focus();
  }

  #drawMenu() {
    const titleOf = ({ snippet, time }) =>
      `${shortened(snippet.code.trim().split('\n')[0], 32) || '(empty)'} · ${dates.format(time)}`;
    const option = (value, text) => html('option', { value }, text);
    const drafts = listDrafts().map((draft) => option(`draft ${draft.id}`, titleOf(draft)));
    const current = byId('open').value;
    fill(
      byId('open'),
      option('', 'Examples…'),
      option('blank', 'New snippet'),
      html(
        'optgroup',
        { label: 'Examples' },
        examples.map(({ title }, i) => option(`example ${i}`, title)),
      ),
      drafts.length > 0 && html('optgroup', { label: 'Your drafts' }, drafts),
    ).value = this.#chosen === this.#workbench.snippet ? current : '';
  }

  #choose(value) {
    const [kind, key] = value.split(' ');
    const draft = kind === 'draft' && listDrafts().find(({ id }) => id === key);
    notify();
    if (draft) this.#openDraft(draft, '');
    else if (kind === 'example') this.open(examples[key], examples[key].place, 'An example');
    else if (kind === 'blank') this.open(blank, '', '');
    this.#chosen = this.#workbench.snippet;
    byId('open').value = value;
  }

  async #link() {
    const { place } = this.#answer;
    return `${bareAddress()}#code=${await encode(this.#workbench.snippet)}&${place}`;
  }

  #updateAddressSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#updateAddress(), addressDelay);
  }

  async #updateAddress() {
    if (!this.#isInAddress) {
      const place = `${this.#answer.place}`;
      return history.replaceState(
        { draft: this.#draft?.id },
        '',
        bareAddress() + (place === 'step=end' ? '' : `#${place}`),
      );
    }
    const [{ snippet }, before] = [this.#workbench, location.href];
    try {
      const link = await this.#link();
      if (snippet === this.#workbench.snippet && location.href === before) history.replaceState(null, '', link);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      notify(
        'This browser does not let the playground save, and the text is too large for the address. Copy it before you leave.',
      );
    }
  }

  async #share() {
    const [field, say] = [byId('link'), (text) => fill(byId('shared'), text)];
    try {
      Object.assign(field, { value: await this.#link(), hidden: false }).select();
      field.focus();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      field.hidden = true;
      return say(`The snippet is ${error.message}.`);
    }
    const contents = 'It holds the snippet, its options and the step. No server stores it.';
    say(`Copy this link. ${contents}`);
    // The browser may refuse, and then the text is selected for the user to copy.
    navigator.clipboard?.writeText(field.value).then(
      () => say(`The link is copied. ${contents}`),
      () => {},
    );
  }
}
