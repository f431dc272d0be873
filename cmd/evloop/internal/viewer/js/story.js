// The sentences above the panels: what runs, what it does at this stop, and why it was next.
import { byId, fill, html } from './dom.js';
import { millis, pendingPromise, plural, queueName } from './words.js';

const stepLink = (run, id, ...label) =>
  run.step(id) ? html('button', { class: 'link', 'data-stop': run.step(id).stop }, `#${id}`, label) : `#${id}`;

/** Makes each "#3" of a sentence lead to its step. */
const linked = (run, text) => text.split(/#(\d+)/).map((part, i) => (i % 2 ? stepLink(run, Number(part)) : part));

const named = (text) => html('b', {}, text);
const quoted = (text) => html('code', {}, text.replaceAll('\n', ' ↵ ') || '(an empty line)');
const captioned = (caption, ...content) => [
  html('span', { class: 'caption' }, caption),
  ' ',
  html('span', {}, content),
];

function queueOf(run, item, step) {
  const owner = run.agentOf(item) === run.agentOf(step) ? 'the' : `${run.agents[run.agentOf(item)]}’s`;
  return `${owner} ${queueName(item.queue)} queue`;
}

function queueing(run, items, step, who) {
  const [item] = items;
  const queue = queueOf(run, item, step) + (item.due ? `, due at ${millis(item.due)}` : '');
  const others =
    items.length > 1 && ` ${plural(items.length - 1, 'other callback')} ${items.length > 2 ? 'are' : 'is'} new too.`;
  const label = named(item.label);
  if (item.queue === pendingPromise && item.label.endsWith('resumes after await')) {
    return [`${who || 'The code'} awaits a promise that is pending: `, label, ' is queued only when that settles.'];
  }
  if (item.queue === pendingPromise)
    return [label, ' waits for a promise that is pending, and is in no queue yet.', others];
  if (item.settled)
    return [who ? `${who} settles a promise, so ` : 'A promise settles, so ', label, ` joins ${queue}.`, others];
  return who ? [`${who} puts `, label, ` in ${queue}.`] : [label, ` joins ${queue}.`, others];
}

function beginning(run, step) {
  if (step.label.endsWith(' goes on')) return 'It goes on.';
  const origin = step.queue === 'script' ? 'It starts' : `It leaves the ${queueName(step.queue)} queue and runs`;
  return step.by ? [`${origin}. It was queued by `, stepLink(run, step.by), '.'] : `${origin}.`;
}

function action({ run, index, stop, step }) {
  const [frame] = run.stackAt(index).frames;
  const who = frame ? run.describe(frame.at).replace(/^line/, 'Line') : '';
  const items = (stop.items ?? []).map((item) => run.items[item]);
  switch (stop.kind) {
    case 'begin':
      return beginning(run, step);
    case 'print':
      return [`${who || 'It'} prints `, quoted(stop.text ?? '')];
    case 'report':
      return ['The runtime reports ', quoted(stop.text ?? '')];
    case 'queue':
      return queueing(run, items, step, who);
    case 'cancel':
      return [`${who} takes `, named(items[0].label), ` out of ${queueOf(run, items[0], step)}.`];
    case 'change':
      return [`${who || 'It'} changes the page, which nobody sees before a paint: `, quoted(stop.text)];
    default:
      return ['The browser paints a frame: ', quoted(stop.text)];
  }
}

function chainOf({ run, chain }) {
  const most = 8;
  const ids = [...chain];
  const link = (id, i) => [i > 0 && ' → ', stepLink(run, id, ` ${run.step(id).label}`)];
  const shown =
    ids.length > most
      ? [link(ids[0], 0), ` → ${plural(ids.length - most + 1, 'step')}`, ids.slice(1 - most).map((id) => link(id, 1))]
      : ids.map(link);
  return html(
    'p',
    { id: 'chain' },
    captioned('Chain', shown, ' ', html('button', { class: 'small', 'data-clear': '' }, 'Clear')),
  );
}

function drawEnding({ run }) {
  const { answered, text, cut } = run.ending;
  fill(
    byId('heading'),
    html('span', { class: 'badge' }, 'End'),
    ' ',
    cut ? 'The page ends here' : answered ? 'The run is over' : 'No full answer',
  );
  fill(byId('action'), captioned('Now', cut && `${cut} The whole run: `, text));
  fill(byId('why'));
}

function drawStep(view) {
  const { run, stop, step } = view;
  const facts = step && [
    run.agents.length > 1 && run.agents[run.agentOf(step)],
    step.queue !== 'script' && run.describe(step.at),
  ];
  if (!step || stop.kind === 'paint') {
    fill(
      byId('heading'),
      html('span', { class: 'badge' }, 'Frame'),
      ' ',
      step ? `After #${stop.step}` : 'Before any script',
    );
  } else {
    fill(
      byId('heading'),
      html('span', { class: 'badge' }, `#${stop.step}`),
      ' ',
      step.label,
      ' ',
      html('small', {}, facts.filter(Boolean).join(' · ')),
    );
  }
  fill(byId('action'), captioned('Now', action(view)));
  fill(byId('why'), step?.why && stop.kind !== 'paint' && captioned('Why', linked(run, step.why)));
}

export function drawStory(view) {
  const { run, stop, chain, fork } = view;
  const isEnd = stop.kind === 'end';
  (isEnd ? drawEnding : drawStep)(view);
  const aside = (kind, caption, text) => html('p', { class: kind }, captioned(caption, linked(run, text)));
  fill(
    byId('asides'),
    fork && aside('fork', fork.step ? 'Decides' : 'Same', [run.note, fork.text].filter(Boolean).join(' ')),
    run.diagnoses
      .filter(({ steps }) => isEnd || steps?.includes(stop.step))
      .map(({ kind, text }) => aside('diagnosis', kind.replace('-', ' '), text)),
    chain.size > 0 && chainOf(view),
    isEnd && (run.ending.notes ?? []).map((note) => aside('remark', 'Note', note)),
  );
}
