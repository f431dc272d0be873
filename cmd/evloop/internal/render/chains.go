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
	// side is 0 for a step towards the first line, and 1 towards the second.
	side int
	// shared means that it leads to both.
	shared bool
}

// links lists the steps of both chains in the order in which they ran.
func links(e explain.Explanation) (list []link) {
	if e.Shared != nil {
		list = append(list, link{Step: *e.Shared, shared: true})
	}
	for side, chain := range [][]engine.Step{e.ToFirst, e.ToSecond} {
		for _, step := range chain {
			list = append(list, link{Step: step, side: side})
		}
	}
	slices.SortStableFunc(list, func(a, b link) int { return a.ID - b.ID })
	return list
}

// chainLayout is the layout of the table of two chains.
type chainLayout struct {
	layout
	start, width [2]int
}

// printsPrefix, with its indent, is no narrower than the heading of a chain.
const printsPrefix = "prints "

func (p *printer) fitChains(list []link, lines [2]explain.Line) chainLayout {
	l := chainLayout{layout: headings}
	var needed [2]int
	for side, line := range lines {
		needed[side] = gutter + widthOf(printsPrefix+quoted(line.Text))
	}
	for _, each := range list {
		l.widen(row{step: &each.Step}, p.options.Entry)
		if !each.shared {
			needed[each.side] = max(needed[each.side], widthOf(p.describe(each.Step).String()))
		}
	}
	room := p.options.Screen.width() - l.callbackStart() - markGutter
	first := min(needed[0], max(room-needed[1], room/2))
	l.start, l.width = [2]int{l.callbackStart(), l.callbackStart() + first + markGutter}, [2]int{first, room - first}
	return l
}

func (p *printer) describe(s engine.Step) description {
	return describe(s.Label, s.Place, p.options.Entry)
}

// writeChains gives each chain a column, so that one sees them take turns.
func (p *printer) writeChains(e explain.Explanation) {
	list, lines := links(e), [2]explain.Line{e.First, e.Second}
	l := p.fitChains(list, lines)
	heading := []cell{rightAligned(l.id, "#", dim), l.agentCell("agent", dim), {l.phaseStart(), "phase", dim}, {l.queueStart(), "queue", dim}}
	for side, line := range lines {
		if line.Number > 0 {
			heading = append(heading, cell{l.start[side], columns.Truncate("towards "+quoted(line.Text), l.width[side], `…"`), dim})
		}
	}
	p.writeCells(heading...)

	hidden, folds := 0, foldOf(list, e.First.Step)
	for i, each := range list {
		if !p.options.NoFold && folds(i) {
			hidden++
			continue
		}
		p.writeOmitted(l.id, hidden, "more step")
		hidden = 0
		p.writeLink(l, each, lines)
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

func (p *printer) writeLink(l chainLayout, each link, lines [2]explain.Line) {
	lead := []cell{
		rightAligned(l.id, strconv.Itoa(each.ID), nil), l.agentCell(each.Agent, nil),
		{l.phaseStart(), each.Phase, nil}, {l.queueStart(), each.Queue, queueStyle(each.Queue)},
	}
	text, width := p.describe(each.Step), l.width[each.side]
	if each.shared {
		text, width = description{label: text.String() + " (leads to both)"}, p.options.Screen.width()-l.start[0]
	}
	for _, part := range text.wrap(width) {
		p.writeCells(append(lead, cell{l.start[each.side], part, nil})...)
		lead = nil
	}
	for side, line := range lines {
		if line.Step != each.ID {
			continue
		}
		for _, part := range wrap(printsPrefix+quoted(line.Text), l.width[side]-gutter) {
			p.writeCells(cell{l.start[side] + gutter, part, bold})
		}
	}
}
