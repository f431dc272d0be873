import { byId, fill, html } from './dom.js';

export function drawStack({ run, index, stop, step }) {
  const { frames, cut } = run.stackAt(index);
  const row = (name, at) =>
    html('li', { class: 'frame' }, html('b', {}, name), ' ', html('span', {}, run.describe(at)));
  // The outermost frame is the step's own callback, so its label says more than "anonymous".
  const nameOf = ({ name }, depth) =>
    name ? `${name}()` : depth === frames.length - 1 && !cut && step ? step.label : '(anonymous)';
  const quiet = (text) => html('li', { class: 'empty' }, text);

  if (stop.kind === 'begin') fill(byId('stack'), row(step.label, { line: 0 }));
  else if (frames.length === 0) fill(byId('stack'), quiet('None of the snippet’s code is running.'));
  else
    fill(
      byId('stack'),
      frames.map((frame, depth) => row(nameOf(frame, depth), frame.at)),
      cut && quiet('and more calls'),
    );
}
