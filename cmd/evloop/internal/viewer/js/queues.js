import { byId, classes, fill, html, reveal } from './dom.js';
import { grouped, millis, pendingPromise, queueName } from './words.js';

const mostItems = 12;

function itemOf({ run, index, stop, step }, item) {
  const isNew = item.from === index && index > 0;
  // The reason speaks of waiting callbacks by the numbers of the steps that they become.
  const isNamed = item.step && stop.kind !== 'end' && new RegExp(`#${item.step}\\b`).test(step?.why);
  const facts = [run.describe(item.at), item.due && `due ${millis(item.due)}`].filter(Boolean).join(' · ');
  return html(
    'li',
    { class: classes({ item: true, new: isNew }) },
    isNew && html('span', { class: 'tag' }, 'new'),
    isNamed && html('span', { class: 'becomes' }, `#${item.step}`),
    html('span', { class: 'label' }, item.label),
    ' ',
    html('small', {}, facts),
  );
}

function rowOf(view, agent, queue, items) {
  const { run, stop, step } = view;
  const isSource = stop.kind === 'begin' && !step.follows && step.queue === queue && run.agentOf(step) === agent;
  const inOrder = items.filter((item) => !run.isFolded(item.step)).sort((a, b) => (a.turn ?? 0) - (b.turn ?? 0));
  const folded = items.length - inOrder.length;
  return html(
    'div',
    { class: classes({ queue: true, source: isSource }), 'data-queue': queue, 'data-agent': run.agents[agent] },
    html('h4', {}, queueName(queue)),
    html(
      'ol',
      {},
      isSource && html('li', { class: 'left' }, `↑ #${stop.step} has left`),
      inOrder.slice(0, mostItems).map((item) => itemOf(view, item)),
      inOrder.length > mostItems && html('li', { class: 'empty' }, `and ${grouped(inOrder.length - mostItems)} more`),
      folded > 0 && html('li', { class: 'empty folded' }, `+${grouped(folded)} internal`),
      items.length === 0 && !isSource && html('li', { class: 'empty' }, 'empty'),
    ),
  );
}

/** The host's usual queues come first, in the order of their turns. */
function queuesOf(run) {
  const others = run.usedQueues.filter((queue) => queue !== pendingPromise);
  return [...new Set([...run.loop.queues, ...others, ...run.usedQueues])];
}

export function drawQueues(view) {
  const { run, index, stop, step } = view;
  const waiting = Map.groupBy(run.waitingAt(index), (item) => `${run.agentOf(item)} ${item.queue}`);
  const isAlone = run.agents.length <= 1;
  const rowsOf = (agent) =>
    queuesOf(run).flatMap((queue) => {
      const items = waiting.get(`${agent} ${queue}`) ?? [];
      const isUsual =
        queue !== 'script' &&
        (isAlone || (stop.kind === 'begin' && step.queue === queue && run.agentOf(step) === agent));
      return items.length > 0 || isUsual ? [rowOf(view, agent, queue, items)] : [];
    });
  const groupOf = (name, agent) => {
    const rows = rowsOf(agent);
    const isRunning = stop.kind !== 'end' && run.agentOf(step) === agent;
    const heading = html(
      'h3',
      { class: isRunning && 'running' },
      name,
      isRunning && html('span', { class: 'tag' }, 'this step'),
    );
    return [heading, rows.length > 0 ? rows : html('p', { class: 'empty' }, 'Nothing waits.')];
  };
  const panel = fill(byId('queues'), isAlone ? rowsOf(0) : run.agents.map(groupOf));
  reveal(panel, panel.querySelector('.running'));
  reveal(panel, panel.querySelector('.new, .source'));
}
