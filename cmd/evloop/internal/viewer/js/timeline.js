// The steps around the present one, in order, in a lane for each thread. Arrows lead from the step that queued another.
import { drawArrows } from './arrows.js';
import { byId, classes, fill, svg } from './dom.js';
import { isBetweenSteps } from './run.js';
import { millis, queueName } from './words.js';

// In sixteenths of the page's font size.
const block = { width: 132, height: 36, gap: 12 };
const laneHeight = 58;
const top = 17;
const column = block.width + block.gap;

const nameWidth = 70;
const steadyLanes = 3;

const graphemes = new Intl.Segmenter();

let firstShown = 0;

/** The window moves only when the present step nears its edge, so that the picture stays still. */
function windowOf(run, id, width, margin) {
  const room = Math.max(Math.floor((width - margin + block.gap) / column), 1);
  const ids = run.steps.map((_, i) => i + 1).filter((each) => each === id || !run.isFolded(each));
  const at = ids.indexOf(id);
  if (at <= firstShown || at >= firstShown + room - 1) firstShown = at - Math.floor(room / 2);
  firstShown = Math.max(Math.min(firstShown, ids.length - room), 0);
  return ids.slice(firstShown, firstShown + room);
}

function blockOf({ run, index, stop, ahead, chain }, id, { x, y }) {
  const step = run.step(id);
  const future = step.stop > index;
  const current = id === stop.step && !isBetweenSteps(stop);
  const isTold = ahead || !future;
  return svg(
    'g',
    {
      class: classes({ block: true, future, current, chained: chain.has(id) }),
      transform: `translate(${x} ${y})`,
      role: 'button',
      tabindex: current ? 0 : -1,
      'aria-current': current && 'step',
      'data-stop': step.stop,
      'data-queue': isTold && step.queue,
    },
    svg('title', {}, `#${id}`, isTold && ` ${step.label}`),
    svg('rect', { width: block.width, height: block.height, rx: 6 }),
    svg(
      'text',
      { x: 7, y: 15, class: 'name' },
      `#${id}`,
      isTold && step.through && svg('tspan', { dx: 3, class: 'through' }, `+${step.through}`),
      isTold && svg('tspan', { dx: 4 }, step.follows ? 'same task' : queueName(step.queue)),
    ),
    isTold && svg('text', { x: 7, y: 29, class: 'label' }, step.label),
  );
}

/** Shortens a text until it is no wider than its room, whatever its script and the reader's fonts. */
function fit(text, room) {
  const end = text.lastElementChild ?? text;
  const kept = Array.from(graphemes.segment(end.textContent), ({ segment }) => segment);
  for (let width; (width = text.getBBox().width) > room && kept.length > 0;) {
    kept.length = Math.min(kept.length - 1, Math.ceil((kept.length * room) / width));
    end.textContent = `${kept.join('')}…`;
  }
}

/** Of many threads, only those get a lane that have a part in the steps that are shown. */
function lanesOf(run, ids) {
  const agentOf = (id) => run.agentOf(run.step(id));
  const involved = new Set(ids.flatMap((id) => [agentOf(id), agentOf(run.step(id).by || id)]));
  return [...run.agents.keys()].filter((agent) => run.agents.length <= steadyLanes || involved.has(agent));
}

export function drawTimeline(view) {
  const { run, index, stop, ahead, chain } = view;
  const picture = byId('timeline');
  const scale = parseFloat(getComputedStyle(picture).fontSize) / 16;
  const width = picture.parentElement.clientWidth / scale;
  const hasLanes = run.agents.length > 1;
  const margin = hasLanes ? nameWidth + 40 : 12;
  const ids = windowOf(run, stop.step, width - 8, margin);
  const lanes = lanesOf(run, ids);
  const laneTop = (lane) => top + lane * laneHeight;
  const laneOf = (id) => lanes.indexOf(run.agentOf(run.step(id)));
  const placeOf = (id) => ({ x: margin + ids.indexOf(id) * column, y: laneTop(laneOf(id)) });
  const isTold = (id) => ahead || run.step(id).stop <= index;
  const timeOf = (id) => run.step(id) && millis(run.stops[run.step(id).stop].time);

  const edgesOf = (id) => ({ lane: laneOf(id), top: placeOf(id).y, bottom: placeOf(id).y + block.height });
  // A cause beyond the window sends its arrow from its lane's start.
  const startOf = (id) => {
    if (ids.includes(id)) return { ...edgesOf(id), x: placeOf(id).x + block.width - 18, room: block.width / 2 };
    return { ...edgesOf(id), x: margin - 5, room: hasLanes ? 28 : 6 };
  };
  const arrowTo = (id) => {
    const step = run.step(id);
    if (!step.by) return [];
    const isSent = laneOf(step.by) !== laneOf(id) && isTold(step.by) && (isTold(id) || step.by !== stop.step);
    const isCurrent = id === stop.step && !isBetweenSteps(stop);
    if (!isSent && !isCurrent && !chain.has(id)) return [];
    const kind = chain.has(id) ? 'chained' : isCurrent ? 'current' : 'sent';
    return [{ from: startOf(step.by), to: { ...edgesOf(id), x: placeOf(id).x + 18 }, kind }];
  };
  const laneFor = (agent, lane) => [
    svg('path', { class: 'lane', d: `M${margin} ${laneTop(lane) + block.height / 2}H${width - 8}` }),
    hasLanes && svg('text', { class: 'agent', x: 9, y: laneTop(lane) + block.height / 2 + 4 }, run.agents[agent]),
  ];
  const tick = (id, i) =>
    isTold(id) &&
    timeOf(id) !== timeOf(ids[i - 1]) &&
    svg('text', { class: 'time', x: placeOf(id).x + 2, y: 12 }, timeOf(id));

  const height = laneTop(Math.max(lanes.length, 1)) - 2;
  picture.setAttribute('viewBox', `0 0 ${width} ${height}`);
  picture.setAttribute('height', height * scale);
  fill(
    picture,
    lanes.map(laneFor),
    ids.map(tick),
    drawArrows(ids.flatMap(arrowTo)),
    ids.map((id) => blockOf(view, id, placeOf(id))),
  );
  for (const text of picture.querySelectorAll('.block text')) fit(text, block.width - 13);
  for (const text of picture.querySelectorAll('.agent')) fit(text, nameWidth);
  const panel = picture.parentElement;
  panel.scrollTop = (laneTop(laneOf(stop.step)) + block.height / 2) * scale - panel.clientHeight / 2;
}
