package render

import (
	"slices"
	"strconv"

	"evloop/cmd/evloop/internal/explain"
	"evloop/engine"
)

const (
	// leastColumn is as far as a column gives way before the next one moves below it.
	leastColumn = 14
	// columnGutter holds the marks of a difference and of a made-up value.
	columnGutter = 4
)

// hostColumn is a column of a comparison, as rows of cells that start at 0.
type hostColumn struct {
	head, foot []cell
	outcome    *engine.Outcome
	// base is the outcome against which lines are marked, or nil.
	base         *engine.Outcome
	start, width int
}

func (t comparisonText) writeColumns(c explain.Comparison) {
	var list []hostColumn
	var base *engine.Outcome
	length := 0
	for _, column := range c.Columns {
		each := hostColumn{foot: footOf(column), outcome: column.Typical(), base: base}
		for _, host := range column.Hosts() {
			each.head = append(each.head, cell{0, host, bold})
		}
		if base == nil && column.Whole() {
			base = each.outcome
		}
		list, length = append(list, each), max(length, len(each.outcome.Output))
	}
	part := differing{0, length}
	if !t.options.NoFold && length > shownLines+shownAfterFold {
		const before = 10
		if c.Difference != nil && c.Difference.Index > shownLines-before {
			part.from = c.Difference.Index - before
		}
		part.to = min(part.from+shownLines, length)
	}
	numberEnd := max(len(strconv.Itoa(length)), headings.id)
	room := t.options.Screen.width() - numberEnd
	for band := range slices.Chunk(list, max(room/(leastColumn+columnGutter), 1)) {
		t.fitColumns(band, part, numberEnd)
		t.writeBand(band, part, length, numberEnd)
	}
}

// footOf says how a column ends, where that is of note, and whether its order is fixed.
func footOf(c explain.Column) (foot []cell) {
	switch typical := c.Typical(); {
	case c.Rejection != "":
		return []cell{{0, "(cannot run it)", warning}}
	case c.Lacks != "":
		return []cell{{0, "(" + Message(c.Lacks) + " here)", warning}}
	case typical.Status == engine.Refused:
		return []cell{{0, "(not modelled)", warning}}
	case typical.Status == engine.Limit:
		return []cell{{0, endOf(typical), warning}}
	case typical.Status != engine.Finished || typical.Exit != 0:
		foot = append(foot, cell{0, endOf(typical), dim})
	case len(typical.Output) == 0:
		foot = append(foot, cell{0, "(prints nothing)", dim})
	}
	alike := !slices.ContainsFunc(c.Trials, func(t explain.Trial) bool { return t.Found.Verdict.Certainty != c.Found.Verdict.Certainty })
	for _, trial := range c.Trials {
		certainty, look := trial.Found.Verdict.Certainty, warning
		if certainty == engine.Fixed {
			look = success
		}
		if alike {
			return append(foot, cell{0, "[" + string(certainty) + "]", look})
		}
		foot = append(foot, cell{0, "[" + string(certainty) + " on " + trial.Host + "]", look})
	}
	return foot
}

// fitColumns narrows the widest column until all fit the screen.
func (t comparisonText) fitColumns(band []hostColumn, part differing, numberEnd int) {
	excess := numberEnd - t.options.Screen.width()
	for i := range band {
		c := &band[i]
		for _, each := range slices.Concat(c.head, c.foot) {
			c.width = max(c.width, widthOf(each.text))
		}
		for line := part.from; line < part.to; line++ {
			c.width = max(c.width, widthOf(t.outcomeLine(c.outcome, line)))
		}
		c.width = min(c.width, t.options.Screen.width())
		excess += c.width + columnGutter
	}
	for ; excess > 0; excess-- {
		widest := &band[0]
		for i := range band {
			if band[i].width >= widest.width {
				widest = &band[i]
			}
		}
		widest.width--
	}
	for i, start := 0, numberEnd; i < len(band); i++ {
		band[i].start = start + columnGutter
		start = band[i].start + band[i].width
	}
}

func (t comparisonText) writeBand(band []hostColumn, part differing, length, numberEnd int) {
	writeRows := func(number string, rowsOf func(hostColumn) [][]cell) {
		var rows [][]cell
		for _, c := range band {
			for i, cells := range rowsOf(c) {
				if i == len(rows) {
					rows = append(rows, nil)
				}
				rows[i] = append(rows[i], cells...)
			}
		}
		for _, cells := range rows {
			t.writeCells(slices.Insert(cells, 0, rightAligned(numberEnd, number, dim))...)
			number = ""
		}
	}
	t.println("")
	writeRows("", func(c hostColumn) [][]cell { return c.stack(c.head) })
	t.writeOmitted(numberEnd, part.from, "earlier line")
	for i := part.from; i < part.to; i++ {
		writeRows(strconv.Itoa(i+1), func(c hostColumn) [][]cell { return t.columnLine(c, i) })
	}
	t.writeOmitted(numberEnd, length-part.to, "more line")
	writeRows("", func(c hostColumn) [][]cell { return c.stack(c.foot) })
}

func (c hostColumn) stack(cells []cell) (rows [][]cell) {
	for _, each := range cells {
		for _, part := range wrap(each.text, c.width) {
			rows = append(rows, []cell{{c.start, part, each.look}})
		}
	}
	return rows
}

func (t comparisonText) columnLine(c hostColumn, i int) [][]cell {
	if i >= len(c.outcome.Output) {
		return nil
	}
	var mark cell
	var look style
	if c.base != nil && !explain.SameLine(c.base, c.outcome, i) {
		mark, look = cell{c.start - gutter, differenceMark, warning}, bold
	} else if explain.IsApproximate(c.outcome, i) {
		mark, t.markedApproximate = cell{c.start - gutter, approximateMark, dim}, true
	}
	rows := wrappedCells(c.start, t.outcomeLine(c.outcome, i), c.width, look)
	rows[0] = slices.Insert(rows[0], 0, mark)
	return rows
}
