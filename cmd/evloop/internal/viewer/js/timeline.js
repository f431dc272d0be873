// The steps around the present one, in order, in a lane for each thread. Arrows lead from the step that queued another.
import { byId, classes, fill, svg } from './dom.js';
import { millis, queueName, shortened } from './words.js';

// In sixteenths of the page's font size.
const block = { width: 132, height: 36, gap: 12 };
const laneHeight = 58;
const top = 17;
const column = block.width + block.gap;

let firstShown = 1;

/** The window moves only when the present step nears its edge, so that the picture stays still. */
function windowOf(run, id, width, margin) {
  const room = Math.max(Math.floor((width - margin + block.gap) / column), 1);
  if (id <= firstShown || id >= firstShown + room - 1) firstShown = id - Math.floor(room / 2);
  firstShown = Math.max(Math.min(firstShown, run.steps.length - room + 1), 1);
  return Array.from({ length: Math.min(room, run.steps.length) }, (_, i) => firstShown + i);
}

function blockOf({ run, index, stop, ahead, chain }, id, { x, y }) {
  const step = run.step(id);
  const future = step.stop > index;
  const current = id === stop.step && stop.kind !== 'end';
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
      isTold && svg('tspan', { dx: 4 }, shortened(queueName(step.queue), 13 - `${id}`.length)),
    ),
    isTold && svg('text', { x: 7, y: 29, class: 'label' }, shortened(step.label, 18)),
  );
}

function arrow(from, to, kind) {
  const head = (x, y, degrees) =>
    svg('path', { class: 'head', d: 'M-7-3.5 0 0-7 3.5z', transform: `translate(${x} ${y}) rotate(${degrees})` });
  const [startX, endX] = [from.x + block.width - 18, to.x + 18];
  if (from.y === to.y) {
    const y = from.y + block.height;
    const d = `M${startX} ${y}v6q0 7 7 7H${endX - 7}q7 0 7-7`;
    return svg('g', { class: `arrow ${kind}` }, svg('path', { d }), head(endX, y + 1, -90));
  }
  const down = Math.sign(to.y - from.y);
  const [startY, endY] = down > 0 ? [from.y + block.height, to.y] : [from.y, to.y + block.height];
  const turn = endY - down * 15;
  const d = `M${startX} ${startY}V${turn - down * 6}q0 ${down * 6} 6 ${down * 6}H${endX - 6}q6 0 6 ${down * 6}V${endY - down * 5}`;
  return svg('g', { class: `arrow ${kind} crossing` }, svg('path', { d }), head(endX, endY, down * 90));
}

export function drawTimeline(view) {
  const { run, index, stop, ahead, chain } = view;
  const picture = byId('timeline');
  const scale = parseFloat(getComputedStyle(picture).fontSize) / 16;
  const width = picture.parentElement.clientWidth / scale;
  const hasLanes = run.agents.length > 1;
  const margin = hasLanes ? 84 : 12;
  const ids = windowOf(run, stop.step, width - 8, margin);
  const laneTop = (agent) => top + agent * laneHeight;
  // A cause beyond the window sends its arrow from just outside.
  const placeOf = (id) => ({
    x: id < ids[0] ? margin - block.width + 6 : margin + (id - ids[0]) * column,
    y: laneTop(run.agentOf(run.step(id))),
  });
  const isTold = (id) => ahead || run.step(id).stop <= index;
  const timeOf = (id) => run.step(id) && millis(run.stops[run.step(id).stop].time);

  const arrowTo = (id) => {
    const step = run.step(id);
    if (!step.by) return false;
    const isSent =
      run.agentOf(run.step(step.by)) !== run.agentOf(step) && isTold(step.by) && (isTold(id) || step.by !== stop.step);
    const isCurrent = id === stop.step && stop.kind !== 'end';
    return (
      (isSent || isCurrent || chain.has(id)) &&
      arrow(placeOf(step.by), placeOf(id), chain.has(id) ? 'chained' : isCurrent ? 'current' : 'sent')
    );
  };
  const lane = (name, agent) => [
    svg('path', { class: 'lane', d: `M${margin} ${laneTop(agent) + block.height / 2}H${width - 8}` }),
    hasLanes && svg('text', { class: 'agent', x: 9, y: laneTop(agent) + block.height / 2 + 4 }, shortened(name, 10)),
  ];
  const tick = (id) =>
    isTold(id) &&
    (id === ids[0] || timeOf(id) !== timeOf(id - 1)) &&
    svg('text', { class: 'time', x: placeOf(id).x + 2, y: 12 }, timeOf(id));

  const height = laneTop(Math.max(run.agents.length, 1)) - 5;
  picture.setAttribute('viewBox', `0 0 ${width} ${height}`);
  picture.setAttribute('height', height * scale);
  fill(
    picture,
    run.agents.map(lane),
    ids.map(tick),
    ids.map(arrowTo),
    ids.map((id) => blockOf(view, id, placeOf(id))),
  );
  const panel = picture.parentElement;
  panel.scrollTop = (laneTop(run.agentOf(view.step)) + block.height / 2) * scale - panel.clientHeight / 2;
}
