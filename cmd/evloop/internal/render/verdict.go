package render

import (
	"slices"
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

const (
	differenceMark     = "›"
	approximateMark    = "~"
	approximateMeaning = " show a value that evloop makes up, such as a clock reading."
)

// writeVerdictLine names the verdict, and says what it means.
func (p *printer) writeVerdictLine(v engine.Verdict) {
	word, look, meaning := "Unknown", warning, units.Sentence(v.Reason)
	switch v.Certainty {
	case engine.Fixed:
		word, look, meaning = "Fixed", success, "no other order is possible."
	case engine.TimingDependent:
		word, meaning = "Timing", "the order depends on how long the code takes to run."
	case engine.Race:
		word, meaning = "Race", "the order can differ from run to run, however fast the code is."
	}
	p.writeLabelled(0, word+":", look, meaning)
	if b := v.Breach; b != nil {
		p.writeLabelled(0, "Margin:", nil, "that rests on a gap between delays. A stall of about "+
			units.Millis(b.Stall)+" would change the order.")
	}
	if len(v.Assumptions) > 0 && v.Certainty != engine.Unknown {
		p.writeLabelled(0, "Assumes:", nil, strings.Join(v.Assumptions, "; ")+".")
	}
}

// writeApproximate repeats the lines of a run that show a made-up value. They were printed before that was known.
func (p *printer) writeApproximate(shown *engine.Outcome) {
	const mostLines = 5
	if len(shown.Approximate) == 0 {
		return
	}
	p.writeLabelled(0, "Approximate:", nil, "these lines"+approximateMeaning)
	listed := shown.Approximate
	if len(listed) > mostLines+1 && !p.options.NoFold {
		listed = listed[:mostLines]
	}
	numberEnd := gutter + len(strconv.Itoa(listed[len(listed)-1]+1))
	for _, i := range listed {
		p.writeOutputLine(shown, i, numberEnd, false, nil)
	}
	p.writeOmitted(numberEnd, len(shown.Approximate)-len(listed), "more line")
}

// writeVerdict sets another order, if one is known, beside the one that was shown.
func (p *printer) writeVerdict(v engine.Verdict, shown *engine.Outcome) {
	p.println("")
	p.writeVerdictLine(v)
	switch textbook, other := v.Textbook, v.Other; {
	case textbook != nil && !sameOutcome(shown, textbook):
		p.writeSideBySide("slow code (this run)", shown, "free code (textbook)", textbook)
		p.writeReplay(0, textbook)
	case textbook != nil && other != nil:
		p.writeSideBySide("this run (textbook)", shown, "slow code", other)
		p.writeWayTo(0, other)
	case other != nil:
		p.writeSideBySide("this run", shown, "another order", other)
		p.writeWayTo(0, other)
	}
}

func (p *printer) writeSideBySide(leftName string, left *engine.Outcome, rightName string, right *engine.Outcome) {
	if _, _, differs := departure(left, right); differs || !pagesDiffer(left, right) {
		p.writeOutputsSideBySide(leftName, left, rightName, right)
	} else {
		p.println("")
	}
	if pagesDiffer(left, right) {
		p.writeLabelled(0, "Page:  ", dim, "With "+leftName+" it "+p.describePage(left, right)+".")
		p.writeLabelled(0, "       ", dim, "With "+rightName+" it "+p.describePage(right, left)+".")
	}
}

func (p *printer) writeOutputsSideBySide(leftName string, left *engine.Outcome, rightName string, right *engine.Outcome) {
	part := excerptOfDifference(left, right, p.options.NoFold)
	length := max(len(left.Output), len(right.Output))
	numberEnd := max(len(strconv.Itoa(length)), headings.id)
	leftStart := numberEnd + gutter
	room := p.options.Screen.width() - leftStart - 2*gutter
	leftWidth := len(leftName)
	for i := part.from; i < part.to; i++ {
		leftWidth = max(leftWidth, min(widthOf(p.outcomeLine(left, i)), room/2))
	}
	rightStart := leftStart + leftWidth + 2*gutter
	writeRow := func(number, leftText, rightText string, differs bool) {
		lead, look := []cell{rightAligned(numberEnd, number, dim)}, style(nil)
		var mark []cell
		if differs {
			mark, look = []cell{{rightStart - gutter, differenceMark, warning}}, bold
		}
		lefts, rights := wrappedCells(leftStart, leftText, leftWidth, look), wrappedCells(rightStart, rightText, room-leftWidth, look)
		for i := range max(len(lefts), len(rights)) {
			p.writeCells(slices.Concat(lead, at(lefts, i), mark, at(rights, i))...)
			lead, mark = nil, nil
		}
	}

	p.println("")
	p.writeCells(cell{leftStart, leftName, dim}, cell{rightStart, rightName, dim})
	p.writeOmitted(numberEnd, part.from, "earlier line")
	for i := part.from; i < part.to; i++ {
		writeRow(strconv.Itoa(i+1), p.outcomeLine(left, i), p.outcomeLine(right, i), !explain.SameLine(left, right, i))
	}
	p.writeOmitted(numberEnd, length-part.to, "more line")
	if endOf(left) != endOf(right) {
		writeRow("", endOf(left), endOf(right), true)
	}
	p.println("")
}

// outcomeLine is empty beyond the end of the output.
func (p *printer) outcomeLine(o *engine.Outcome, i int) string {
	switch {
	case i >= len(o.Output):
		return ""
	case o.Output[i] == "":
		return "(empty line)"
	case p.options.NoFold:
		return harmless(o.Output[i])
	}
	return harmless(clip(o.Output[i], longestLabel))
}

func endOf(o *engine.Outcome) string {
	switch code := "exit code " + strconv.Itoa(o.Exit) + ")"; o.Status {
	case engine.Crashed:
		return "(crash, " + code
	case engine.Stopped:
		return "(stopped by --until)"
	case engine.Listening:
		return "(still listening)"
	case engine.Refused, engine.Limit:
		return "(cut short)"
	default:
		return "(" + code
	}
}

// writeChoices says what leads to an outcome. The deciding choice comes last, as it does in the run.
func (p *printer) writeChoices(indent int, o *engine.Outcome) {
	const mostChoices = 4
	choices, label := o.Choices, "When:  "
	if hidden := len(choices) - mostChoices; hidden > 1 && !p.options.NoFold {
		choices = slices.Concat([]string{units.Plural(hidden, "earlier choice") + " went otherwise"}, choices[hidden:])
	}
	for i, choice := range choices {
		end := ", and"
		if i == len(choices)-1 {
			end = "."
		}
		p.writeLabelled(indent, label, dim, choice+end)
		label = spaces(len(label))
	}
	if o.Stall > 0 {
		p.writeLabelled(indent, label, dim, "That takes a stall of about "+units.Millis(o.Stall)+".")
	}
}

// writeWayTo says what leads to an outcome, and how to replay it.
func (p *printer) writeWayTo(indent int, o *engine.Outcome) {
	p.writeRace(indent, o)
	p.writeChoices(indent, o)
	p.writeReplay(indent, o)
}

// writeReplay never wraps the command, so that it can be pasted.
func (p *printer) writeReplay(indent int, o *engine.Outcome) {
	if command := p.options.replay(o); command != "" {
		p.writeCells(cell{indent, "Replay:", dim}, cell{indent + len("Replay: "), command, nil})
	}
}

func (o Options) replay(outcome *engine.Outcome) string {
	if o.Command == nil || outcome.Schedule == "" {
		return ""
	}
	return o.Command("run", o.host) + " --schedule=" + outcome.Schedule
}

// writeOutputLine writes a numbered line of an outcome, after a remark if there is one.
func (p *printer) writeOutputLine(o *engine.Outcome, i, numberEnd int, marked bool, aside *remark) {
	lead, look := []cell{{}, rightAligned(numberEnd, strconv.Itoa(i+1), dim)}, style(nil)
	if marked {
		lead[0], look = cell{0, differenceMark, warning}, bold
	}
	start := numberEnd + markGutter
	if aside != nil {
		lead, start = append(lead, cell{numberEnd + gutter, aside.text, aside.look}), start+gutter+aside.width
	}
	if explain.IsApproximate(o, i) {
		lead, p.markedApproximate = append(lead, cell{start - gutter, approximateMark, dim}), true
	}
	for _, row := range wrappedCells(start, p.outcomeLine(o, i), p.options.Screen.width()-start, look) {
		p.writeCells(append(lead, row...)...)
		lead = nil
	}
}

// remark stands before a line, in a cell of a fixed width.
type remark struct {
	text  string
	width int
	look  style
}
