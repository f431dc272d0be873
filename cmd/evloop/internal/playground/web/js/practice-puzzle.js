// A puzzle's code, and the form in which it is answered.
import { classes, fill, html } from '../../../viewer/js/dom.js';
import { highlight } from '../../../viewer/js/highlight.js';

export const labelsIn = (answer) => answer.toUpperCase().match(/[A-Z]\d*/g) ?? [];

/** A line with one label can be tapped to add that to the answer. Once graded, the lines of the first mistake are marked. */
export function drawListing(panel, { title, topic, level, source, choices }, graded) {
  const mistake = graded?.guess.mistake;
  const row = (pieces, i) => {
    const labels = pieces
      .filter(([kind, text]) => kind === 'string' && /^'[A-Z]'$/.test(text))
      .map(([, text]) => text[1]);
    const has = (line) => Boolean(line) && labels.includes(line[0]);
    return html(
      'li',
      {
        class: classes({
          line: true,
          comes: has(mistake?.printed),
          guessed: has(mistake?.guessed) && !has(mistake.printed),
        }),
        'data-choice': !graded && labels.length === 1 && choices.includes(labels[0]) && labels[0],
      },
      html('span', { class: 'number', 'aria-hidden': true }, `${i + 1}`),
      html(
        'code',
        {},
        pieces.map(([kind, text]) => (kind ? html('span', { class: `is-${kind}` }, text) : text)),
      ),
    );
  };
  fill(
    panel,
    html('div', { class: 'panel-head' }, html('h2', {}, title), html('p', {}, `${topic}, ${level}`)),
    html('ol', {}, highlight({ name: 'puzzle.js', text: source }).map(row)),
  );
}

/** The field holds the answer, whether it is typed or tapped together. */
export class Pad {
  element;
  #prompt = html('label', { for: 'practice-answer' });
  #field = html('input', {
    id: 'practice-answer',
    type: 'text',
    placeholder: 'The lines in order, as in A C B',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
    'aria-describedby': 'practice-slip',
  });
  #choices = html('div', { id: 'practice-choices', role: 'group', 'aria-label': 'Lines to add' });
  #slip = html('p', { id: 'practice-slip', role: 'alert' });

  /** onAnswer gets an empty text from someone who gives up. */
  constructor(onAnswer) {
    const undo = html('button', { type: 'button', id: 'practice-undo' }, 'Undo');
    const giveUp = html('button', { type: 'button', id: 'practice-give-up' }, 'Show the answer');
    this.element = html(
      'form',
      { id: 'pad', class: 'panel', hidden: '' },
      [this.#prompt, this.#field, this.#choices, this.#slip],
      html('div', { class: 'actions' }, html('button', { id: 'practice-check', class: 'main' }, 'Check'), undo, giveUp),
    );
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      const answer = this.#field.value.trim();
      if (answer) onAnswer(answer === '?' ? '' : answer);
      else fill(this.#slip, 'Type the lines, or tap them in the order in which they are printed.');
    });
    this.#choices.addEventListener('click', ({ target }) => this.add(target.dataset.choice));
    this.#field.addEventListener('input', () => this.#set(this.#field.value));
    undo.addEventListener('click', () => this.#set(this.#field.value.replace(/[\s,>-]*(?:[a-z]\d*|\S)\s*$/i, '')));
    giveUp.addEventListener('click', () => onAnswer(''));
  }

  /** Without a question, the form is hidden. */
  show(question, slip, isNew) {
    this.element.hidden = !question;
    if (!question) return;
    fill(this.#prompt, `What does this print ${question.setting}?`);
    fill(
      this.#choices,
      question.choices.map((choice) => html('button', { type: 'button', 'data-choice': choice }, choice)),
    );
    this.#set(isNew ? '' : this.#field.value);
    fill(this.#slip, slip);
  }

  add(choice) {
    if (choice) this.#set(`${this.#field.value.trimEnd()} ${choice}`.trimStart());
  }

  /** A phone's keyboard would cover the puzzle, so there the field waits to be tapped. */
  focus() {
    if (!matchMedia('(pointer: coarse)').matches) this.#field.focus({ preventScroll: true });
  }

  #set(answer) {
    if (this.#field.value !== answer) this.#field.value = answer;
    const used = labelsIn(answer);
    for (const key of this.#choices.children) key.classList.toggle('used', used.includes(key.dataset.choice));
    fill(this.#slip);
  }
}
