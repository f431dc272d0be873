// The diagram of the host's loop: its phases on a ring, around the queues that are emptied after each callback.
import { byId, classes, fill, html, svg } from './dom.js';
import { isBetweenSteps } from './run.js';
import { millis } from './words.js';

const ring = { y: 84, width: 140, height: 69 };
const box = { width: 80, height: 25 };

function node(name, { x, y }, { lit, running, width = box.width, kind = 'phase' }) {
  return svg(
    'g',
    { class: classes({ [kind]: true, lit, running }), 'data-name': name, transform: `translate(${x} ${y})` },
    svg('rect', { x: -width / 2, y: -box.height / 2, width, height: box.height, rx: kind === 'phase' ? 12.5 : 5 }),
    svg('text', {}, running ? `▸ ${name}` : name),
  );
}

const arrowhead = ({ x, y }, degrees) =>
  svg('path', { class: 'head', d: 'M-4-4 4 0-4 4z', transform: `translate(${x} ${y}) rotate(${degrees})` });

function geometry(loop) {
  const centre = loop.before ? 272 : 225;
  // The first phase is at the upper left, where the script leads into it.
  const angleOf = (turn) =>
    Math.PI * (loop.phases.length > 3 ? 7 / 6 : 1.5) + (2 * Math.PI * turn) / loop.phases.length;
  const pointAt = (turn) => ({
    x: centre + ring.width * Math.cos(angleOf(turn)),
    y: ring.y + ring.height * Math.sin(angleOf(turn)),
  });
  const headingAt = (turn) =>
    (Math.atan2(ring.height * Math.cos(angleOf(turn)), -ring.width * Math.sin(angleOf(turn))) * 180) / Math.PI;
  return { centre, pointAt, headingAt };
}

/** The script before the loop, and the exit after it. */
function outside(loop, pointAt, phaseNode) {
  if (!loop.before) return [];
  const [first, last] = [pointAt(0), pointAt(-1)];
  const [x, edge] = [38, first.x - box.width / 2];
  return [
    svg('path', { class: 'way', d: `M${x} ${first.y}H${edge - 4}M${x + 36} ${last.y}H${edge}` }),
    arrowhead({ x: edge - 6, y: first.y }, 0),
    arrowhead({ x: x + 38, y: last.y }, 180),
    phaseNode(loop.before, { x, y: first.y }, 64),
    phaseNode(loop.after, { x, y: last.y }, 64),
  ];
}

export function drawLoop({ run, stop, step }) {
  const { loop } = run;
  const isStep = step && !isBetweenSteps(stop);
  const phaseName = stop.kind === 'paint' ? 'render' : isStep && step.phase;
  const draining = isStep && loop.drained.includes(step.queue) && step.queue;
  const { centre, pointAt, headingAt } = geometry(loop);
  const phaseNode = ({ name }, at, width) =>
    node(name, at, { lit: name === phaseName, running: name === phaseName && !draining, width });
  const top = ring.y - ((loop.drained.length - 1) * (box.height + 3)) / 2 + 7;

  const diagram = fill(
    byId('loop'),
    svg('ellipse', { class: 'way', cx: centre, cy: ring.y, rx: ring.width, ry: ring.height }),
    loop.phases.map((_, turn) => arrowhead(pointAt(turn + 0.5), headingAt(turn + 0.5))),
    outside(loop, pointAt, phaseNode),
    loop.phases.map((phase, turn) => phaseNode(phase, pointAt(turn), phase.name.length > 9 ? 104 : box.width)),
    svg('text', { class: 'hint', x: centre, y: top - 21 }, 'after each callback'),
    loop.drained.map((queue, i) =>
      node(
        queue,
        { x: centre, y: top + i * (box.height + 3) },
        { kind: 'drain', width: 104, lit: queue === draining, running: queue === draining },
      ),
    ),
  );
  const summary = [loop.before, loop.after, ...loop.phases].find((phase) => phase?.name === phaseName)?.summary;
  const meaning = draining ? `the ${draining} queue is emptied before anything else goes on` : summary;
  fill(byId('phase'), phaseName ? [html('b', {}, phaseName), meaning && `: ${meaning}`] : 'No phase is running.');
  diagram.setAttribute('aria-label', `The phases are ${loop.phases.map(({ name }) => name).join(', ')}.`);
  fill(
    byId('loop-heading'),
    isStep && run.agents.length > 1 ? `Loop of ${run.agents[run.agentOf(step)]}` : 'Event loop',
  );
  fill(byId('clock'), millis(stop.time));
}
