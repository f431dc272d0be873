'use strict';
// Line diffs for assertion messages. Each returns the lines to print, in which GAP stands for lines left out.

const { refuse } = require('engine/runtime');

const GAP = '...';

const marked = (mark, lines) => lines.map((line) => `${mark} ${line}`);
const differOnlyInComma = (a, b) => `${a},` === b || a === `${b},`;

// Keeps both ends of a run of unchanged lines, if it is longer than `limit`.
function abridge(lines, [head, tail, limit]) {
  const shown = marked(' ', lines);
  return lines.length <= limit ? shown : [...shown.slice(0, head), GAP, ...shown.slice(-tail)];
}

// Myers' algorithm, "An O(ND) Difference Algorithm and Its Variations". A path is a linked list of edits, last first.
function shortestEdit(actual, expected, isSame) {
  const furthest = new Map([[1, { x: 0, edits: null }]]);
  for (let cost = 0; ; cost++) {
    for (let k = -cost; k <= cost; k += 2) {
      const [left, above] = [furthest.get(k - 1), furthest.get(k + 1)];
      const goesDown = k === -cost || (k !== cost && left.x < above.x);
      let { x, edits } = goesDown ? above : left;
      if (!goesDown) edits = { mark: '+', line: actual[x++], before: edits };
      else if (cost > 0) edits = { mark: '-', line: expected[x - k - 1], before: edits };
      for (; x < actual.length && x - k < expected.length && isSame(actual[x], expected[x - k]); x++) {
        edits = { mark: ' ', line: actual[x].endsWith(',') ? actual[x] : expected[x - k], before: edits };
      }
      if (x >= actual.length && x - k >= expected.length) return edits;
      furthest.set(k, { x, edits });
    }
  }
}

// From Node 22.
function shortestDiff(actual, expected, ignoresCommas) {
  const edits = [];
  const isSame = (a, b) => a === b || (ignoresCommas && differOnlyInComma(a, b));
  for (let edit = shortestEdit(actual, expected, isSame); edit !== null; edit = edit.before) edits.push(edit);

  const output = [];
  const unchanged = [];
  for (const { mark, line } of edits.reverse()) {
    if (mark === ' ') unchanged.push(line);
    else output.push(...abridge(unchanged.splice(0), [5, 1, 7]), `${mark} ${line}`);
  }
  return [...output, ...marked(' ', unchanged.slice(0, 5))];
}

// Before Node 22, lines are paired by position once the common ending is set aside.
const POSITIONAL_STYLES = {
  positional: { marks: ['+', '-'], ending: [1, 3, 4], maxLines: 50, between: (lines) => abridge(lines, [2, 2, 5]) },
  terse: { marks: ['-', '+'], ending: [1, 2, 3], maxLines: 20, between: betweenInNode10, comparesCommas: true },
};

function betweenInNode10(lines, position) {
  if (lines.length === 0) return [];
  if (lines.length === position) return [...marked(' ', lines.slice(0, 1)), ...abridge(lines.slice(1), [1, 1, 3])];
  // A single line between two changes is printed twice.
  return lines.length === 1 && position > 2 ? marked(' ', [...lines, ...lines]) : abridge(lines, [1, 1, 3]);
}

function positionalDiff(actualLines, expectedLines, styleName) {
  const { marks, ending, maxLines, between, comparesCommas } = POSITIONAL_STYLES[styleName];
  const [actual, expected] = [[...actualLines], [...expectedLines]];
  const commonEnding = [];
  while (actual.length > 0 && actual.at(-1) === expected.at(-1)) {
    commonEnding.unshift(actual.pop());
    expected.pop();
  }

  const output = [];
  const unchanged = [];
  const expectedSide = [];
  for (let i = 0; i < Math.max(actual.length, expected.length); i++) {
    const [a, b] = [actual[i], expected[i]];
    if (a === b || (!comparesCommas && differOnlyInComma(a, b))) {
      output.push(...expectedSide.splice(0));
      // The line takes the comma if either side has one, but only where it leads a run.
      unchanged.push(unchanged.length < 2 && b.length > a.length ? b : a);
      continue;
    }
    // Before a line that only the expected side has, the rest of the run is taken from that side.
    if (a === undefined && unchanged.length > 2) unchanged.splice(2, i, ...expected.slice(i - unchanged.length + 2, i));
    output.push(...between(unchanged.splice(0), i));
    if (a !== undefined) output.push(`${marks[0]} ${a}`);
    if (b !== undefined) expectedSide.push(`${marks[1]} ${b}`);
  }
  output.push(...expectedSide, ...marked(' ', unchanged.slice(0, 2)));
  if (output.length > maxLines) refuse(`an assertion's diff of more than ${maxLines} lines before Node 22`);
  return [...output, ...abridge(commonEnding, ending)];
}

module.exports = { GAP, positionalDiff, shortestDiff };
