// The left half: the editor and the options. It holds the snippet.
import { byId, fill, html } from '../../../viewer/js/dom.js';
import { plural } from '../../../viewer/js/words.js';
import { Editor } from './editor.js';
import { readPasted } from './paste.js';
import { blank, clicksIn, comparedIn, markupName, nameOf } from './snippet.js';

/** The control of each option. */
const controls = { language: 'language', host: 'choose-host', clicks: 'clicks', flags: 'flags' };

const hostNames = {
  node: 'Node, as the syntax suggests',
  'node-cjs': 'Node, CommonJS',
  'node-esm': 'Node, ES module',
  browser: 'Browser, classic script',
  'browser-module': 'Browser, module script',
};

function drawHosts() {
  const families = [...Map.groupBy(BUILD.hosts, (host) => host.split('@')[0])];
  const group = ([family, hosts]) =>
    html(
      'optgroup',
      { label: hostNames[family] ?? family },
      hosts.map((host) => html('option', {}, host)),
    );
  fill(byId('choose-host'), html('option', { value: '' }, 'Auto host'), families.map(group));
  const box = (host) => html('label', {}, html('input', { type: 'checkbox', value: host }), host);
  const distinct = families.filter(([family]) => family !== 'node');
  fill(
    byId('compared-hosts'),
    distinct.map(([, hosts]) => html('div', {}, hosts.map(box))),
  );
}

const comparedBoxes = () => [...byId('compared-hosts').querySelectorAll('input')];

export class Workbench {
  snippet = blank;
  #editor;
  #onChange;

  /** The handlers are onChange, for each of the user's changes, and the editor's onLeave. */
  constructor({ onChange, onLeave }) {
    this.#onChange = onChange;
    this.#editor = new Editor(byId('editor'), {
      onChange: (name, text) => this.#set(name, text),
      onReplace: (text) => this.#takePasted(text),
      onLeave,
    });
    drawHosts();
    for (const [name, id] of Object.entries(controls)) {
      byId(id).addEventListener('input', ({ target }) => this.#set(name, target.value));
    }
    byId('compared-hosts').addEventListener('change', () => {
      const chosen = comparedBoxes().filter((box) => box.checked);
      this.#set('compared', chosen.map((box) => box.value).join(' '));
    });
    const tab = (name) => {
      const button = html('button', { type: 'button', 'data-text': name });
      button.addEventListener('click', () => this.#show(name));
      return button;
    };
    fill(byId('texts'), tab('code'), tab('markup'));
  }

  load(snippet) {
    this.snippet = snippet;
    this.#editor.load(snippet);
    for (const [name, id] of Object.entries(controls)) byId(id).value = snippet[name];
    for (const box of comparedBoxes()) box.checked = comparedIn(snippet).includes(box.value);
    byId('settings').open = Boolean(snippet.clicks || snippet.flags);
    this.complain(undefined);
    this.#draw();
  }

  addFlag(flag) {
    byId('settings').open = true;
    this.#set('flags', (byId('flags').value = `${this.snippet.flags} ${flag}`.trim()));
  }

  #takePasted(text) {
    const { code, language } = readPasted(text, this.snippet.language);
    if (language !== this.snippet.language) this.#set('language', (byId('language').value = language));
    return code;
  }

  #set(name, value) {
    this.snippet = { ...this.snippet, [name]: value };
    if (name === 'language') {
      this.#editor.setLanguage(value);
      this.#editor.show('code');
    }
    this.#draw();
    this.#onChange();
  }

  #show(name) {
    this.#editor.show(name);
    this.#draw();
  }

  #draw() {
    const { language, markup, flags } = this.snippet;
    const [codeTab, markupTab] = byId('texts').children;
    fill(codeTab, nameOf(this.snippet));
    fill(markupTab, markup.trim() ? markupName : '+ markup').hidden = language === 'html';
    for (const tab of [codeTab, markupTab]) tab.setAttribute('aria-pressed', tab.dataset.text === this.#editor.shown);
    const clicks = clicksIn(this.snippet).length;
    fill(byId('settings-summary'), [clicks > 0 && plural(clicks, 'click'), flags.trim()].filter(Boolean).join(', '));
  }

  /** Which of the editor's texts a file is, if any. */
  #textOf(file) {
    return file === nameOf(this.snippet) ? 'code' : file === markupName ? 'markup' : undefined;
  }

  /** Each mark is { file, line, kind, note }. */
  mark(marks) {
    this.#editor.mark(marks.map((mark) => ({ ...mark, text: this.#textOf(mark.file) })));
  }

  /** Shows a playground.Problem at its line, if it has one, and says whether it has. */
  complain(problem) {
    const text = problem?.line && this.#textOf(problem.file);
    const placed = text ? { ...problem, text } : undefined;
    this.#editor.complain(placed);
    byId('problem').hidden = !placed;
    if (!placed) return false;
    const link = html('button', { type: 'button', class: 'link' }, `${problem.file}:${problem.line}`);
    link.addEventListener('click', () => {
      this.#editor.goTo(placed);
      this.#draw();
    });
    const message = problem.message.replace(/^line \d+(?: of \S+)?: /, '');
    fill(
      byId('problem'),
      link,
      ' ',
      problem.isSyntax && 'Syntax error: ',
      message,
      problem.hint && html('small', {}, problem.hint),
    );
    return true;
  }
}
