// CodeMirror, with the viewer's marks and the engine's problems. It lives in a shadow root, where it styles itself in a
// way that the Content Security Policy allows.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { autoCloseTags, htmlLanguage } from '@codemirror/lang-html';
import { javascriptLanguage, jsxLanguage, tsxLanguage, typescriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { html } from '../../../viewer/js/dom.js';

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], class: 'is-keyword' },
  { tag: [tags.string, tags.regexp, tags.attributeValue], class: 'is-string' },
  { tag: [tags.number, tags.bool, tags.null, tags.typeName, tags.attributeName], class: 'is-number' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'is-call' },
  { tag: tags.comment, class: 'is-comment' },
]);

const grammar = new Compartment();
const grammars = {
  js: javascriptLanguage,
  ts: typescriptLanguage,
  jsx: jsxLanguage,
  tsx: tsxLanguage,
  html: [htmlLanguage, autoCloseTags],
};

const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

const hints = { code: 'Type or paste a snippet.', markup: '<button id="go">Go</button>' };
const labels = { code: 'Code', markup: 'Markup of the page' };

/** Edits two texts, "code" and "markup", and shows one at a time. */
export class Editor {
  shown = 'code';
  #view;
  #states = {};
  #handlers;

  /**
   * The handlers are onChange(name, text), onLeave for the key that leads to the answer, and onReplace(text), which gets
   * what is pasted in place of all the code, and returns what to put there.
   */
  constructor(element, handlers) {
    const root = element.attachShadow({ mode: 'open' });
    const sheet = html('link', { rel: 'stylesheet', href: BUILD.assets['editor.css'].url });
    root.append(sheet);
    this.#handlers = handlers;
    this.#view = new EditorView({ parent: root, root });
    sheet.addEventListener('load', () => this.#view.requestMeasure());
  }

  #stateOf(name, text, language) {
    const leave = () => (this.#handlers.onLeave(), true);
    const extensions = [
      lineNumbers(),
      highlightSpecialChars({ addSpecialChars: /[\u202a-\u202c\u2068]/g }),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      syntaxHighlighting(colours),
      grammar.of(grammars[language]),
      marks,
      placeholder(hints[name]),
      EditorState.tabSize.of(2),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': labels[name] }),
      keymap.of([{ key: 'Mod-Enter', run: leave }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      name === 'code' ? EditorView.domEventHandlers({ paste: (event) => this.#paste(event) }) : [],
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && this.#handlers.onChange(name, state.doc.toString()),
      ),
    ];
    return EditorState.create({ doc: text, extensions });
  }

  /** Says whether it has taken the paste over. */
  #paste({ clipboardData }) {
    const { doc, selection } = this.#view.state;
    const pasted = clipboardData?.getData('text/plain');
    const kept = doc.sliceString(0, selection.main.from) + doc.sliceString(selection.main.to);
    if (!pasted || kept.trim()) return false;
    const insert = this.#handlers.onReplace(pasted);
    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: insert.length },
      userEvent: 'input.paste',
      scrollIntoView: true,
    });
    return true;
  }

  load({ code, markup, language }) {
    this.#states = { code: this.#stateOf('code', code, language), markup: this.#stateOf('markup', markup, 'html') };
    this.#view.setState(this.#states[(this.shown = 'code')]);
  }

  show(name) {
    if (name === this.shown) return;
    this.#states[this.shown] = this.#view.state;
    this.#view.setState(this.#states[(this.shown = name)]);
  }

  #change(name, specFor) {
    if (name === this.shown) this.#view.dispatch(specFor(this.#view.state));
    else this.#states[name] = this.#states[name].update(specFor(this.#states[name])).state;
  }

  setLanguage(language) {
    this.#change('code', () => ({ effects: grammar.reconfigure(grammars[language]) }));
  }

  /** Each mark is { text, line, kind, note }. The last of a line wins, and the last of all is brought into view. */
  mark(list) {
    for (const name of Object.keys(this.#states)) {
      this.#change(name, ({ doc }) => {
        const own = list.filter(({ text, line }) => text === name && line <= doc.lines);
        const decorate = ({ line, kind, note }) =>
          Decoration.line({ attributes: { class: `marked ${kind}`, 'data-note': note } }).range(doc.line(line).from);
        const decorations = [...new Map(own.map((mark) => [mark.line, mark])).values()].map(decorate);
        return { effects: setMarks.of(Decoration.set(decorations, true)) };
      });
    }
    const chief = list.at(-1);
    if (chief?.text === this.shown && !this.#view.hasFocus) this.#reveal(chief.line);
  }

  /** Scrolls the editor, and never the window. */
  #reveal(line) {
    const { scrollDOM: scroller, state } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(state.doc.line(Math.min(line, state.doc.lines)).from);
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 2;
    }
  }

  /** Takes { text, line, column, message }, or nothing. Without a column, the whole line is at fault. */
  complain(problem) {
    for (const name of Object.keys(this.#states)) {
      this.#change(name, (state) => {
        const found =
          problem?.text === name ? [{ ...rangeOf(state, problem), severity: 'error', message: problem.message }] : [];
        return setDiagnostics(state, found);
      });
    }
  }

  goTo(problem) {
    this.show(problem.text);
    this.#view.dispatch({ selection: { anchor: rangeOf(this.#view.state, problem).from }, scrollIntoView: true });
    this.focus();
  }

  focus() {
    this.#view.focus();
  }
}

function rangeOf(state, { line, column }) {
  const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
  if (!column) return { from: from + Math.max(text.search(/\S/), 0), to };
  const at = Math.min(from + column - 1, to);
  return { from: at, to: Math.min(Math.max(state.wordAt(at)?.to ?? 0, at + 1), to) };
}
