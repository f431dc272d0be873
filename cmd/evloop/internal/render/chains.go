package render

import (
	"slices"
	"strconv"

	"evloop/cmd/evloop/internal/explain"
	"evloop/engine"
)

// link is a step in the table of two chains.
type link struct {
	engine.Step
	// lane is 0 for a step towards the first line, and 1 towards the second.
	lane int
	// shared means that it leads to both.
	shared bool
}

// links lists the steps of both chains in the order in which they ran.
func links(e explain.Explanation) (list []link) {
	if e.Shared != nil {
		list = append(list, link{Step: *e.Shared, shared: true})
	}
	for lane, chain := range [][]engine.Step{e.ToFirst, e.ToSecond} {
		for _, step := range chain {
			list = append(list, link{Step: step, lane: lane})
		}
	}
	slices.SortStableFunc(list, func(a, b link) int { return a.ID - b.ID })
	return list
}

// lanes is the layout of the table of two chains.
type lanes struct {
	layout
	start, width [2]int
}

// printsPrefix, with its indent, is no narrower than the heading of a lane.
const printsPrefix = "prints "

func (t *table) fitLanes(list []link, lines [2]explain.Line) lanes {
	l := lanes{layout: headings}
	var needed [2]int
	for lane, line := range lines {
		needed[lane] = gutter + widthOf(printsPrefix+quoted(line.Text))
	}
	for _, each := range list {
		l.widen(row{step: &each.Step}, t.options.Entry)
		if !each.shared {
			needed[each.lane] = max(needed[each.lane], widthOf(t.describe(each.Step).String()))
		}
	}
	room := t.options.Screen.width() - l.callbackStart() - markGutter
	first := min(needed[0], max(room-needed[1], room/2))
	l.start, l.width = [2]int{l.callbackStart(), l.callbackStart() + first + markGutter}, [2]int{first, room - first}
	return l
}

func (t *table) describe(s engine.Step) description {
	return describe(s.Label, s.Place, t.options.Entry)
}

// writeChains gives each chain a lane, so that one sees them take turns.
func (t *table) writeChains(e explain.Explanation) {
	list, lines := links(e), [2]explain.Line{e.First, e.Second}
	l := t.fitLanes(list, lines)
	heading := []cell{rightAligned(l.id, "#", dim), l.agentCell("agent", dim), {l.phaseStart(), "phase", dim}, {l.queueStart(), "queue", dim}}
	for lane, line := range lines {
		heading = append(heading, cell{l.start[lane], columns.Truncate("towards "+quoted(line.Text), l.width[lane], `…"`), dim})
	}
	t.writeCells(heading...)

	hidden, folds := 0, foldOf(list, e.First.Step)
	for i, each := range list {
		if !t.options.NoFold && folds(i) {
			hidden++
			continue
		}
		t.writeOmitted(l.id, hidden, "more step")
		hidden = 0
		t.writeLink(l, each, lines)
	}
}

// foldOf says which rows of a long table to leave out: all but those near its ends and near the first line.
func foldOf(list []link, firstStep int) func(i int) bool {
	const mostLinks, context = 30, 5
	first := slices.IndexFunc(list, func(each link) bool { return each.ID == firstStep })
	return func(i int) bool {
		return len(list) > mostLinks && i > context && i < len(list)-context && (i <= first-context || i > first+1)
	}
}

func (t *table) writeLink(l lanes, each link, lines [2]explain.Line) {
	lead := []cell{
		rightAligned(l.id, strconv.Itoa(each.ID), nil), l.agentCell(each.Agent, nil),
		{l.phaseStart(), each.Phase, nil}, {l.queueStart(), each.Queue, queueStyle(each.Queue)},
	}
	text, width := t.describe(each.Step), l.width[each.lane]
	if each.shared {
		text, width = description{label: text.String() + " (leads to both)"}, t.options.Screen.width()-l.start[0]
	}
	for _, part := range text.wrap(width) {
		t.writeCells(append(lead, cell{l.start[each.lane], part, nil})...)
		lead = nil
	}
	for lane, line := range lines {
		if line.Step != each.ID {
			continue
		}
		for _, part := range wrap(printsPrefix+quoted(line.Text), l.width[lane]-gutter) {
			t.writeCells(cell{l.start[lane] + gutter, part, bold})
		}
	}
}
