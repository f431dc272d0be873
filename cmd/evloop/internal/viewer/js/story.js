// The sentences above the panels: what runs, what it does at this stop, and why it was next.
import { byId, fill, html } from './dom.js';
import { isBetweenSteps } from './run.js';
import { millis, pendingPromise, plural, queueName } from './words.js';

export const stepLink = (run, id, ...label) =>
  run.step(id) ? html('button', { class: 'link', 'data-stop': run.step(id).stop }, `#${id}`, label) : `#${id}`;

/** Makes each "#3" of a sentence lead to its step. */
export const linked = (run, text) =>
  text.split(/#([1-9]\d*)\b/).map((part, i) => (i % 2 ? stepLink(run, Number(part)) : part));

const named = (text) => html('b', {}, text);
export const quoted = (text) => html('code', {}, text.replaceAll('\n', ' ↵ ') || '(an empty line)');
export const captioned = (caption, ...content) => [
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
  if (step.follows && step.queue !== 'script') {
    return ['It waited in no queue: the task that called ', stepLink(run, step.follows), ' goes on, and calls it too.'];
  }
  const through = step.through ? `, by way of ${plural(step.through, 'internal step')}` : '';
  const origin = step.queue === 'script' ? 'It starts' : `It leaves the ${queueName(step.queue)} queue and runs`;
  return step.by ? [`${origin}. It was queued by `, stepLink(run, step.by), `${through}.`] : `${origin}${through}.`;
}

function action({ run, index, stop, step }) {
  const [frame] = run.stackAt(index).frames;
  const who = frame ? run.describe(frame.at).replace(/^line/, 'Line') : '';
  const items = (stop.items ?? []).map((item) => run.items[item]);
  switch (stop.kind) {
    case 'begin':
      return beginning(run, step);
    case 'print':
      return [`${who || 'It'} prints `, /^\s*┌─/.test(stop.text) ? 'a table.' : quoted(stop.text ?? '')];
    case 'report':
      return ['The runtime reports ', quoted(stop.text ?? '')];
    case 'throw':
      return [
        `Nothing catches the error${stop.at?.line ? ` of ${run.describe(stop.at)}` : ''}: `,
        quoted(stop.text ?? ''),
      ];
    case 'arrive':
      return [
        'The user acts, so ',
        named(items[0].label),
        ` joins ${queueOf(run, items[0], step)}. No code queues it.`,
      ];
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

export const raceOf = ({ race: [first, second] }) => [named('First'), ` ${first}. `, named('Then'), ` ${second}.`];

function drawEnding({ run }) {
  const { answered, text, cut, thrown } = run.ending;
  fill(
    byId('heading'),
    html('span', { class: 'badge' }, 'End'),
    ' ',
    cut
      ? 'The page ends here'
      : !answered
        ? 'No full answer'
        : `The run is over${thrown ? ', with an uncaught error' : ''}`,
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
  if (!step || isBetweenSteps(stop)) {
    fill(
      byId('heading'),
      html('span', { class: 'badge' }, stop.kind === 'arrive' ? 'Input' : 'Frame'),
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
  fill(byId('why'), step?.why && !isBetweenSteps(stop) && captioned('Why', linked(run, step.why)));
}

export function drawStory(view) {
  const { run, stop, chain, from } = view;
  const fork = run.forks?.[from];
  const isEnd = stop.kind === 'end';
  (isEnd ? drawEnding : drawStep)(view);
  const aside = (kind, caption, ...content) => html('p', { class: kind }, captioned(caption, content));
  fill(
    byId('asides'),
    fork?.text &&
      aside(
        'fork',
        fork.step ? 'Decides' : 'Same',
        run.note && `${run.note} `,
        fork.text,
        fork.why && linked(run, ` ${fork.why}`),
      ),
    run.race && (fork?.step || isEnd) && aside('race', 'Race', raceOf(run)),
    run.diagnoses
      .filter(({ steps }) => isEnd || steps?.includes(stop.step))
      .map(({ kind, text }) => aside('diagnosis', kind.replace('-', ' '), text)),
    chain.size > 0 && chainOf(view),
    isEnd && (run.ending.notes ?? []).map((note) => aside('remark', 'Note', note)),
  );
}
