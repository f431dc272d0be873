// The right half: it asks the engine about a snippet, and shows the reply in one of four views around the viewer.
import { byId, fill, html } from '../../../viewer/js/dom.js';
import { marksOf } from '../../../viewer/js/source.js';
import { Viewer } from '../../../viewer/js/viewer.js';
import { shortened } from '../../../viewer/js/words.js';
import { drawColumns, markColumn } from './columns.js';
import { filesOf, requestFor } from './snippet.js';
import { showTask } from './status.js';
import { drawExplanation, drawLines, drawRemark } from './why.js';

/** Every view begins with the typical run. Some go on with a request of another kind. */
const views = {
  steps: { label: 'Steps' },
  orders: { label: 'Every order', kind: 'explore', task: 'Searching for every order…' },
  why: { label: 'Why' },
  hosts: { label: 'Hosts', kind: 'compare', task: 'Comparing the hosts…' },
};

/** The end shows the whole output, which is what someone who types is after. */
const theEnd = '#step=end';

/** The engine suggests a flag for a run that may never end, and for a listener that nothing fires. */
function offerFlag(problem, ending) {
  const offer = (value, label) => Object.assign(fill(byId('suggested'), label), { value, hidden: false });
  const [until, time] = /--until=(\d+s)\b/.exec(problem?.message) ?? [];
  const [click, selector] = /--click='(#[^']+)'/.exec(ending?.notes?.join('\n')) ?? [];
  if (until) offer(until, `Show the first ${time}`);
  else if (click) offer(click, `Click ${shortened(selector, 24)}`);
}

/** How a bundled page, Node and JSX each end without a package or a second file. */
const lacksImport = /npm install|Cannot find (module|package)|React is not defined/;

export class Answer {
  #engine;
  #workbench;
  #onMove;
  #viewer = new Viewer((view) => this.#follow(view));
  #view = 'steps';
  /** The lines of why, by their numbers. */
  #picked = [];
  /** Where the viewer is to be in the next page. */
  #fragment = theEnd;
  #work = new AbortController();
  /** The snippet and the view that the viewer shows, and the lines of its runs. */
  #shown;
  #moreFlags = '';

  /** onMove is called when the place changes. */
  constructor(engine, workbench, onMove) {
    [this.#engine, this.#workbench, this.#onMove] = [engine, workbench, onMove];
    const tab = ([name, { label }]) => {
      const button = html('button', { type: 'button', 'data-view': name }, label);
      button.addEventListener('click', () => this.goTo(new URLSearchParams({ view: name, why: this.#picked })));
      return button;
    };
    fill(byId('views'), Object.entries(views).map(tab));
    byId('lines').addEventListener('click', ({ target }) => this.#pick(Number(target.closest('button')?.dataset.line)));
    byId('stop').addEventListener('click', () => {
      this.#work.abort();
      showTask();
      this.#fail({ problem: { message: 'You stopped the run.', isDeath: true } });
      byId('again').focus();
    });
    byId('suggested').addEventListener('click', ({ target }) => this.#workbench.addFlag(target.value));
    byId('again').addEventListener('click', () => this.refresh());
    byId('longer').addEventListener('click', () => this.refresh(' --timeout=60s'));
  }

  /** The view and the step, as fields of a link. */
  get place() {
    const fields = new URLSearchParams(this.#view === 'steps' ? {} : { view: this.#view });
    if (this.#view === 'why' && this.#picked.length > 0) fields.set('why', this.#picked);
    return new URLSearchParams([...fields, ...new URLSearchParams(this.#fragment.slice(1))]);
  }

  /** Takes the fields of a link, and answers the workbench's snippet there. */
  goTo(fields) {
    const place = new URLSearchParams(fields);
    this.#view = Object.hasOwn(views, place.get('view')) ? place.get('view') : 'steps';
    this.#picked = [...new Set((place.get('why') ?? '').split(',').map(Number))]
      .filter(Number.isInteger)
      .filter((n) => n > 0)
      .slice(0, 2);
    for (const name of ['code', 'mode', 'puzzle', 'view', 'why']) place.delete(name);
    this.#fragment = place.size > 0 ? `#${place}` : theEnd;
    for (const tab of byId('views').children) tab.setAttribute('aria-pressed', tab.dataset.view === this.#view);
    this.#shown = undefined;
    byId('shown').classList.add('stale');
    this.#onMove();
    this.refresh();
  }

  /** Drops the work on a snippet that has changed. */
  abandon() {
    this.#work.abort();
    byId('answer').setAttribute('aria-busy', true);
    byId('shown').classList.add('stale');
  }

  /** Leaves the engine and the keys to another mode. */
  close() {
    this.#work.abort();
    this.#viewer.close();
  }

  refresh(moreFlags = '') {
    this.#moreFlags = moreFlags;
    this.#start((ask, snippet) => this.#answer(ask, snippet));
  }

  async #start(job) {
    this.#work.abort();
    const { signal } = (this.#work = new AbortController());
    const { snippet } = this.#workbench;
    const ask = (kind, task, more) => {
      showTask(task);
      const request = requestFor(kind, { ...snippet, flags: snippet.flags + this.#moreFlags });
      return this.#engine.ask({ ...request, ...more }, { files: filesOf(snippet), signal });
    };
    for (const id of ['again', 'longer', 'suggested']) byId(id).hidden = true;
    try {
      await job(ask, snippet);
      showTask();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  async #answer(ask, snippet) {
    let view = this.#view;
    let reply = await ask('run', 'Running…');
    let { problem } = reply;
    // A run that does not end would not end in a search either. But what one host rejects, another may take.
    if (reply.timedOut && problem) {
      view = 'steps';
    } else if (views[view].kind && (reply.page || (view === 'hosts' && !problem.isDeath))) {
      reply = await ask(views[view].kind, views[view].task);
      if (!reply.page || view === 'hosts') problem = reply.problem;
    }
    if (!reply.page) return this.#fail(reply);
    this.#workbench.complain(problem);
    this.#show(reply, view, snippet);
    offerFlag(problem, reply.page.runs[0].ending);
    if (view === 'why') await this.#explain(ask);
  }

  #show({ page, printed, timedOut }, view, snippet) {
    this.#shown = { snippet, printed };
    Object.assign(byId('shown'), { hidden: false, inert: false }).dataset.view = view;
    byId('shown').classList.remove('stale');
    byId('failure').hidden = true;
    byId('longer').hidden = !timedOut || Boolean(this.#moreFlags);
    byId('columns').hidden = !views[view].kind;
    byId('compared').hidden = view !== 'hosts';
    byId('question').hidden = view !== 'why';
    if (lacksImport.test(page.runs[0].ending?.rest))
      page.remark = 'The playground has no packages, and no other files to import.';
    // A link's own run comes first among the fields, and so wins.
    this.#viewer.show(page, `${this.#fragment}&run=${page.runs.findIndex((run) => !run.rejection) + 1}`);
    if (views[view].kind) {
      drawColumns(this.#viewer, printed);
      this.#viewer.redraw();
    }
  }

  /** The answer before an edit stays in sight, dimmed, so that the page keeps still while a line is half typed. */
  #fail({ problem, timedOut }) {
    const isInEditor = this.#workbench.complain(problem);
    const lead = problem.isSyntax ? 'There is a syntax error' : 'There is a mistake';
    const advice =
      problem.isSyntax && problem.file.endsWith('.js') ? ' For TypeScript, JSX or HTML, change the language.' : '';
    const sentence = isInEditor ? `${lead} on line ${problem.line} of ${problem.file}.${advice}` : problem.message;
    fill(
      byId('failure'),
      sentence.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()),
    ).hidden = false;
    byId('longer').hidden = !timedOut || Boolean(this.#moreFlags);
    byId('again').hidden = !problem.isDeath || Boolean(timedOut);
    Object.assign(byId('shown'), { inert: true, hidden: !this.#shown });
    this.#viewer.close();
    this.#workbench.mark([]);
  }

  #pick(line) {
    if (!line || this.#shown?.snippet !== this.#workbench.snippet) return;
    const others = this.#picked.filter((each) => each !== line);
    this.#picked = others.length < this.#picked.length ? others : others.length < 2 ? [...others, line] : [line];
    this.#onMove();
    this.#start((ask) => this.#explain(ask));
  }

  async #explain(ask) {
    const [lines] = this.#shown.printed;
    this.#picked = this.#picked.filter((line) => line <= lines.length);
    drawLines(lines, this.#picked);
    if (this.#picked.length < 2) return;
    const reply = await ask('why', 'Looking for the opposite order…', {
      lines: this.#picked.map((line) => `@${line}`),
    });
    byId('longer').hidden = !reply.timedOut || Boolean(this.#moreFlags);
    if (reply.problem) drawRemark(reply.problem.message);
    else drawExplanation(this.#viewer.runs[0], reply.json);
  }

  #follow(view) {
    const { run, stop, runIndex } = view;
    markColumn(runIndex);
    if (!this.#shown) return;
    const marks = stop && this.#shown.snippet === this.#workbench.snippet ? marksOf(view) : [];
    this.#workbench.mark(
      marks.map(({ at, ...mark }) => ({ ...mark, file: run.listings[run.fileOf(at)].name, line: at.line })),
    );
    this.#fragment = this.#viewer.fragment;
    this.#onMove();
  }
}
