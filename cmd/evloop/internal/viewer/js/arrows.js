// The arrows of the timeline. Each leaves its cause at a point of its own, and runs along a track of its own.
import { svg } from './dom.js';

const radius = 3;
/** An arrow turns towards its step at least this far from it, and the tracks share the room beyond that. */
const [nearestTrack, trackRoom, widestTrack] = [9, 10, 5];
const widestStart = 7;

/** The rank of each among those with the same key, and their number. */
function ranks(arrows, keyOf) {
  const groups = Map.groupBy(arrows, keyOf);
  return (arrow) => [groups.get(keyOf(arrow)).indexOf(arrow), groups.get(keyOf(arrow)).length];
}

/** Takes each arrow's kind and the boxes that it joins. The room of `from` is how far to the left of x an arrow may start. */
export function drawArrows(arrows) {
  // An arrow within a lane runs below it, and any other beside the lane that it leads to.
  const comesFromAbove = ({ from, to }) => from.top < to.top;
  const gutterOf = (arrow) => arrow.to.lane - (comesFromAbove(arrow) ? 1 : 0);
  const startRank = ranks(arrows, ({ from }) => from.x);
  const trackRank = ranks(arrows, gutterOf);

  return arrows.map((arrow) => {
    const { from, to, kind } = arrow;
    const [[start, starts], [track, tracks]] = [startRank(arrow), trackRank(arrow)];
    const startX = from.x - start * Math.min(widestStart, from.room / starts);
    const offset = track * Math.min(widestTrack, trackRoom / Math.max(tracks - 1, 1));
    const down = comesFromAbove(arrow) ? 1 : -1;
    const endY = down > 0 ? to.top : to.bottom;
    const turn = down > 0 ? endY - nearestTrack - trackRoom + offset : endY + nearestTrack + offset;
    const leaves = from.top <= to.top ? 1 : -1;
    const d =
      `M${startX} ${leaves > 0 ? from.bottom : from.top}V${turn - leaves * radius}q0 ${leaves * radius} ${radius} ${leaves * radius}` +
      `H${to.x - radius}q${radius} 0 ${radius} ${down * radius}V${endY - down * 5}`;
    return svg(
      'g',
      { class: `arrow ${kind}${from.top === to.top ? '' : ' crossing'}` },
      svg('path', { d }),
      svg('path', {
        class: 'head',
        d: 'M-7-3.5 0 0-7 3.5z',
        transform: `translate(${to.x} ${endY}) rotate(${down * 90})`,
      }),
    );
  });
}
