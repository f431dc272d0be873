package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

const (
	// pageSize is how many rows and lines are measured together. Columns widen only between pages.
	pageSize = 1000
	// notableGap is more than a step takes to print its first line, so that only waiting or real work shows.
	notableGap = 9500 * time.Microsecond

	stderrMark  = "!"
	changeMark  = "~"
	wrappedMark = "↳"
	foldMark    = "⋮"
	paintMark   = "══"
	blockMark   = "│"
)

// table lays out the rows of a trace a page at a time.
type table struct {
	*printer

	page     []row
	pageLoad int
	// needed is what the rows so far would take, and layout is how that fits the screen.
	needed, layout layout

	markedStderr, markedChange, markedFold bool
}

func (t *table) add(r row) {
	t.page = append(t.page, r)
	if t.pageLoad += 1 + len(r.lines); t.pageLoad >= pageSize {
		t.flush()
	}
}

func (t *table) flush() {
	if len(t.page) == 0 {
		return
	}
	if t.needed == (layout{}) {
		t.needed = headings
	}
	for _, r := range t.page {
		t.needed.widen(r, t.options.Entry)
	}
	if fitted := t.needed.fit(t.options.Screen.width()); fitted != t.layout {
		t.layout = fitted
		t.writeHeadings()
	}
	for _, r := range t.page {
		t.writeRow(r)
	}
	t.page, t.pageLoad = t.page[:0], 0
}

func (t *table) writeHeadings() {
	l := t.layout
	t.println("")
	t.writeCells(
		rightAligned(l.id, "#", dim), l.agentCell("agent", dim), cell{l.phaseStart(), "phase", dim}, cell{l.queueStart(), "queue", dim},
		cell{l.callbackStart(), "callback", dim}, rightAligned(l.queuedByEnd(), queuedByHeading, dim),
		cell{l.outputStart(), "output", dim},
	)
}

func (t *table) writeRow(r row) {
	if r.folded != (foldedSteps{}) {
		t.writeFold(r.folded)
		return
	}
	if r.gap >= notableGap {
		t.writeDivider(fmt.Sprintf("at %s (+%s)", units.Millis(r.step.Time), units.Millis(r.wholeGap)))
	}
	left := t.stepCells(r)
	right, fits := t.outputCells(r.lines)
	for i := range max(len(left), len(right)) {
		t.writeCells(slices.Concat(at(left, i), at(right, i))...)
	}
	if !fits {
		for _, l := range r.lines {
			t.writeBlockLine(t.layout.bodyStart(), l)
		}
	}
	if t.options.Queues && !r.partial {
		t.writeQueues(r.queues)
	}
	for _, paint := range r.paints {
		t.writePaint(paint)
	}
}

func (t *table) writePaint(paint *engine.Effect) {
	start := t.layout.bodyStart()
	text := "painted at " + units.Millis(paint.Time) + ": " + harmless(paint.Text)
	mark := paintMark
	for _, part := range wrap(text, t.options.Screen.width()-start-markGutter) {
		t.writeCells(cell{start, mark, dim}, cell{start + markGutter, part, nil})
		mark = ""
	}
}

// stepCells returns all but the output, for each row of the screen.
func (t *table) stepCells(r row) [][]cell {
	s, l := r.step, t.layout
	if s == nil {
		return nil
	}
	var look style
	if len(r.lines) == 0 {
		look = dim
	}
	callback := describe(s.Label, s.Place, t.options.Entry).wrap(l.callback)
	rows := [][]cell{{
		rightAligned(l.id, strconv.Itoa(s.ID), look),
		l.agentCell(s.Agent, look),
		{l.phaseStart(), s.Phase, look},
		{l.queueStart(), s.Queue, slices.Concat(queueStyle(s.Queue), look)},
		{l.callbackStart(), callback[0], look},
		{l.queuedByStart(), r.queuedBy(), look},
	}}
	for _, text := range callback[1:] {
		rows = append(rows, []cell{{l.callbackStart(), text, look}})
	}
	return rows
}

// outputCells fails where the column would mangle the output: a line that needs more than two rows,
// a wrapped change, or a wrapped line whose indentation or drawing matters.
// Such output goes below, across the screen.
func (t *table) outputCells(lines []line) (rows [][]cell, fits bool) {
	start := t.layout.outputStart()
	if len(lines) == 1 && lines[0] == (line{}) {
		return [][]cell{{{start, "(empty line)", dim}}}, true
	}
	for _, l := range lines {
		shown := l.shown()
		wrapped := wrap(shown, t.layout.output)
		if len(wrapped) > 2 || len(wrapped) == 2 && (l.change || strings.IndexAny(shown, " [{│") == 0) {
			return nil, false
		}
		rows = append(rows, t.lineCells(start, "", l, wrapped)...)
	}
	return rows, true
}

func (t *table) writeBlockLine(indent int, l line) {
	start := indent + gutter
	for _, cells := range t.lineCells(start, blockMark, l, wrap(l.shown(), t.options.Screen.width()-start)) {
		t.writeCells(cells...)
	}
}

// lineCells puts a mark before each row of a line: the usual one, unless the row is special.
func (t *table) lineCells(start int, usual string, l line, wrapped []string) [][]cell {
	mark, look := cell{start - gutter, usual, dim}, bold
	switch {
	case l.isFold():
		mark.text, look, t.markedFold = foldMark, dim, true
	case l.change:
		mark.text, look, t.markedChange = changeMark, nil, true
	case l.stderr:
		mark.text, mark.look, look, t.markedStderr = stderrMark, failure, red, true
	}
	rows := make([][]cell, len(wrapped))
	for i, text := range wrapped {
		if i > 0 || l.continued {
			mark.text, mark.look = wrappedMark, dim
		}
		rows[i] = []cell{mark, {start, text, look}}
	}
	return rows
}

func (t *table) writeFold(f foldedSteps) {
	t.markedFold = true
	text := units.Plural(f.steps, "similar step")
	if f.lines > 0 {
		text += " and " + units.Plural(f.lines, "line")
	}
	text += fmt.Sprintf(" folded, #%d to #%d", f.first, f.last)
	t.writeCells(rightAligned(t.layout.id, foldMark, warning), cell{t.layout.bodyStart(), text, nil})
}

func (t *table) writeDivider(text string) {
	l := t.layout
	text = "── " + text + " "
	rule := strings.Repeat("─", max(0, l.queuedByEnd()-l.bodyStart()-widthOf(text)))
	t.writeCells(cell{l.bodyStart(), text + rule, dim})
}
