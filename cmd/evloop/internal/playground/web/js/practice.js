// The mode that asks puzzles. The page keeps the sitting, and the engine says what follows from it.
import { byId, fill, html } from '../../../viewer/js/dom.js';
import { drawGrade, drawSummary } from './practice-grade.js';
import { drawListing, Pad } from './practice-puzzle.js';
import { loadSitting, saveSitting, sittingFor, sittingIn } from './practice-sitting.js';

const menus = ['topic', 'level', 'host'];
const hostChoices = { '': 'Any host', node: 'Node', browser: 'Browser' };

/** A link or a summary may name several topics and rules, which the menu then shows as one more entry. */
const subjectOf = ({ topics, rules }) => [...topics, ...rules].join(', ');

const button = (id, label, onClick) => {
  const made = html('button', { type: 'button', id }, label);
  made.addEventListener('click', onClick);
  return made;
};

export class PracticeMode {
  label = 'Practice';
  element;
  #engine;
  #sitting;
  /** The engine's last reply. */
  #shown;
  #work = new AbortController();
  #pad = new Pad((answer) => this.#go({ ...this.#sitting, answer }));

  constructor(engine) {
    this.#engine = engine;
    const select = (name, label) =>
      html('select', { id: `practice-${name}`, 'aria-label': label }, html('option', { value: '' }, label));
    this.element = html(
      'div',
      { id: 'practice-mode', class: 'mode', 'data-own-keys': '', hidden: '' },
      html(
        'div',
        { class: 'bar' },
        [select('topic', 'Topic'), select('level', 'Level'), select('host', 'Host')],
        button('practice-restart', 'Start again', () => this.#go(sittingFor(this.#sitting))),
        html('p', { id: 'practice-status', role: 'status' }),
      ),
      html('p', { id: 'practice-failure', role: 'alert', hidden: '' }),
      html('section', { id: 'puzzle', class: 'panel', 'aria-label': 'Puzzle', hidden: '' }),
      html(
        'div',
        { id: 'practice-side' },
        this.#pad.element,
        html('section', { id: 'grade', class: 'panel', 'aria-label': 'Grade', tabindex: -1, hidden: '' }),
        html('section', { id: 'summary', class: 'panel', 'aria-label': 'Progress', tabindex: -1, hidden: '' }),
      ),
    );
    byId('play-mode').after(this.element);
    for (const name of menus) {
      byId(`practice-${name}`).addEventListener('change', () => this.#choose(name));
    }
    byId('puzzle').addEventListener('click', ({ target }) =>
      this.#pad.add(target.closest('[data-choice]')?.dataset.choice),
    );
  }

  /** A link may say what to practise, as in "topic=node&level=hard". Otherwise the last sitting goes on. */
  enter(fields) {
    this.#engine.onProgress = (download) =>
      this.#say(download && `Loading ${download.what}: ${Math.round((100 * download.received) / download.bytes)}%`);
    const linked = sittingIn(fields);
    // A reload is to go on with the sitting, and not start it again.
    if (linked) history.replaceState(null, '', '#mode=practice');
    this.#go(linked ?? this.#sitting ?? loadSitting() ?? sittingFor({}), { isStored: !linked && !this.#sitting });
  }

  leave() {
    this.#work.abort();
  }

  /** It reads every menu, since the engine may not yet have answered the last change. */
  #choose(name) {
    const [topic, level, host] = menus.map((menu) => byId(`practice-${menu}`).value);
    const subject = topic === subjectOf(this.#sitting) ? this.#sitting : { topics: topic ? [topic] : [] };
    // A topic that is named after a host brings that with it.
    const bringsHost = name === 'topic' && topic && Object.hasOwn(hostChoices, topic);
    this.#go(sittingFor({ ...subject, level, host: bringsHost ? '' : host }), { keepsFocus: true });
  }

  #say(text) {
    fill(byId('practice-status'), text);
  }

  async #go(sitting, { isStored = false, keepsFocus = false } = {}) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    this.element.setAttribute('aria-busy', true);
    let reply;
    try {
      reply = await this.#engine.ask({ kind: 'practice', practice: sitting }, { signal });
    } catch (error) {
      if (signal.aborted) return;
      throw error;
    }
    const { problem, json: shown } = reply;
    // What was stored may be damaged, or be from a version that has other puzzles.
    if (isStored && problem && !problem.isDeath) return this.#go(sittingFor({}));
    if (shown?.graded && sitting.source !== shown.question.source) return this.#go({ ...sitting, answer: null });
    this.element.setAttribute('aria-busy', false);
    this.#say();
    if (problem) return this.#fail(problem, sitting);
    this.#sitting = {
      ...sitting,
      seed: shown.seed,
      source: shown.question?.source,
      answer: shown.graded ? sitting.answer : null,
    };
    saveSitting(this.#sitting);
    this.#draw(shown, keepsFocus);
  }

  /** The sitting that was going on stays as it is. */
  #fail({ message, isDeath }, sitting) {
    const again = isDeath
      ? button('practice-again', 'Try again', () => this.#go(sitting))
      : !this.#shown && button('practice-again', 'Practise everything', () => this.#go(sittingFor({})));
    const sentence = message.replace(/^./, (letter) => letter.toUpperCase()).replace(/\.?$/, '. ');
    fill(byId('practice-failure'), sentence, again).hidden = false;
    if (this.#shown) this.#drawChoices(this.#shown);
  }

  #drawChoices({ topics, levels }) {
    const { level, host } = this.#sitting;
    const draw = (name, value, choices) => {
      const all = Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value };
      const select = byId(`practice-${name}`);
      const options = Object.entries(all).map(([key, label]) => html('option', { value: key }, label));
      fill(select, options).value = value;
    };
    const named = Object.fromEntries(topics.map(({ name, summary }) => [name, `${name}: ${summary}`]));
    draw('topic', subjectOf(this.#sitting), { '': 'All topics', ...named });
    draw('level', level, { '': 'Level: auto', ...Object.fromEntries(levels.map((name) => [name, name])) });
    draw('host', host, hostChoices);
  }

  #draw(shown, keepsFocus) {
    const { question, graded, slip, summary } = shown;
    const isNew = !this.#shown || question?.source !== this.#shown.question?.source || Boolean(this.#shown.graded);
    this.#shown = shown;
    byId('practice-failure').hidden = true;
    this.#drawChoices(shown);
    this.element.classList.toggle('over', !question);
    byId('puzzle').hidden = !question;
    byId('grade').hidden = !graded;
    if (question) drawListing(byId('puzzle'), question, graded);
    this.#pad.show(!graded && question, slip, isNew);

    const results = graded && [...this.#sitting.results, graded.result];
    const goOn = () => this.#go({ ...this.#sitting, results, answer: null });
    if (graded)
      drawGrade(
        byId('grade'),
        shown,
        this.#sitting.answer,
        button('practice-next', summary.isOver ? 'See the summary' : 'Next puzzle', goOn),
      );
    const missed = { rules: summary.open.map(({ name }) => name), host: this.#sitting.host };
    drawSummary(byId('summary'), summary, !question, [
      !question &&
        missed.rules.length > 0 &&
        button('practice-missed', 'Practise these rules', () => this.#go(sittingFor(missed))),
      !question && button('practice-more', 'More puzzles', () => this.#go(sittingFor(this.#sitting))),
    ]);
    if (!keepsFocus) this.#moveFocus(shown, isNew);
  }

  #moveFocus({ question, graded }, isNew) {
    if (graded) {
      byId('practice-next').focus({ preventScroll: true });
      byId('grade').scrollIntoView({ block: 'nearest' });
    } else if (question) {
      this.#pad.focus();
      if (isNew) byId('puzzle').scrollIntoView({ block: 'nearest' });
    } else {
      byId('summary').focus();
    }
  }
}
