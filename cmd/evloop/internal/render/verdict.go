package render

import (
	"slices"
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

const (
	differenceMark     = "›"
	approximateMark    = "~"
	approximateMeaning = " show a value that evloop makes up, such as a clock reading."
)

// writeVerdictLine names the verdict, and says what it means.
func (t *table) writeVerdictLine(v engine.Verdict) {
	word, look, meaning := "Unknown", warning, sentenceEnd(v.Reason)
	switch v.Certainty {
	case engine.Fixed:
		word, look, meaning = "Fixed", success, "no other order is possible."
	case engine.TimingDependent:
		word, meaning = "Timing", "the order depends on how long the code takes to run."
	case engine.Race:
		word, meaning = "Race", "the order can differ from run to run, however fast the code is."
	}
	t.writeLabelled(0, word+":", look, meaning)
	if b := v.Breach; b != nil {
		t.writeLabelled(0, "Margin:", nil, "that rests on a gap between delays. A stall of about "+
			units.Millis(b.Stall)+" would change the order.")
	}
	if len(v.Assumptions) > 0 && v.Certainty != engine.Unknown {
		t.writeLabelled(0, "Assumes:", nil, strings.Join(v.Assumptions, "; ")+".")
	}
}

// writeApproximate repeats the lines of a run that show a made-up value. They were printed before that was known.
func (t *table) writeApproximate(shown *engine.Outcome) {
	const mostLines = 5
	if len(shown.Approximate) == 0 {
		return
	}
	t.writeLabelled(0, "Approximate:", nil, "these lines"+approximateMeaning)
	listed := shown.Approximate
	if len(listed) > mostLines+1 && !t.options.NoFold {
		listed = listed[:mostLines]
	}
	numberEnd := gutter + len(strconv.Itoa(listed[len(listed)-1]+1))
	for _, i := range listed {
		t.writeOutputLine(shown, i, numberEnd, false, nil)
	}
	t.writeOmitted(numberEnd, len(shown.Approximate)-len(listed), "more line")
}

// writeVerdict sets another order, if one is known, beside the one that was shown.
func (t *table) writeVerdict(v engine.Verdict, shown *engine.Outcome) {
	t.println("")
	t.writeVerdictLine(v)
	switch textbook, other := v.Textbook, v.Other; {
	case textbook != nil && !sameOutcome(shown, textbook):
		t.writeSideBySide("slow code (this run)", shown, "free code (textbook)", textbook)
		t.writeReplay(0, textbook)
	case textbook != nil && other != nil:
		t.writeSideBySide("this run (textbook)", shown, "slow code", other)
		t.writeChoices(0, other)
		t.writeReplay(0, other)
	case other != nil:
		t.writeSideBySide("this run", shown, "another order", other)
		t.writeChoices(0, other)
		t.writeReplay(0, other)
	}
}

func (t *table) writeSideBySide(leftName string, left *engine.Outcome, rightName string, right *engine.Outcome) {
	part := excerptOfDifference(left, right, t.options.NoFold)
	length := max(len(left.Output), len(right.Output))
	numberEnd := max(len(strconv.Itoa(length)), headings.id)
	leftStart := numberEnd + gutter
	room := t.options.Screen.width() - leftStart - 2*gutter
	leftWidth := len(leftName)
	for i := part.from; i < part.to; i++ {
		leftWidth = max(leftWidth, min(widthOf(t.outcomeLine(left, i)), room/2))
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
			t.writeCells(slices.Concat(lead, at(lefts, i), mark, at(rights, i))...)
			lead, mark = nil, nil
		}
	}

	t.println("")
	t.writeCells(cell{leftStart, leftName, dim}, cell{rightStart, rightName, dim})
	t.writeOmitted(numberEnd, part.from, "earlier line")
	for i := part.from; i < part.to; i++ {
		writeRow(strconv.Itoa(i+1), t.outcomeLine(left, i), t.outcomeLine(right, i), !sameAt(left, right, i))
	}
	t.writeOmitted(numberEnd, length-part.to, "more line")
	if endOf(left) != endOf(right) {
		writeRow("", endOf(left), endOf(right), true)
	}
	t.println("")
}

func wrappedCells(start int, text string, width int, look style) (rows [][]cell) {
	for i, part := range wrap(text, width) {
		if rows = append(rows, []cell{{start, part, look}}); i > 0 {
			rows[i] = slices.Insert(rows[i], 0, cell{start - gutter, wrappedMark, dim})
		}
	}
	return rows
}

// outcomeLine is empty beyond the end of the output.
func (t *table) outcomeLine(o *engine.Outcome, i int) string {
	switch {
	case i >= len(o.Output):
		return ""
	case o.Output[i] == "":
		return "(empty line)"
	case t.options.NoFold:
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
	case engine.Refused, engine.Limit:
		return "(cut short)"
	default:
		return "(" + code
	}
}

func (t *table) writeOmitted(markEnd, count int, noun string) {
	if count > 0 {
		t.writeCells(rightAligned(markEnd, foldMark, dim), cell{markEnd + gutter, units.Plural(count, noun), dim})
	}
}

// writeChoices says what leads to an outcome. The deciding choice comes last, as it does in the run.
func (t *table) writeChoices(indent int, o *engine.Outcome) {
	const mostChoices = 4
	choices, label := o.Choices, "When:  "
	if hidden := len(choices) - mostChoices; hidden > 1 && !t.options.NoFold {
		choices = slices.Concat([]string{units.Plural(hidden, "earlier choice") + " went otherwise"}, choices[hidden:])
	}
	for i, choice := range choices {
		end := ", and"
		if i == len(choices)-1 {
			end = "."
		}
		t.writeLabelled(indent, label, dim, choice+end)
		label = spaces(len(label))
	}
	if o.Stall > 0 {
		t.writeLabelled(indent, label, dim, "That takes a stall of about "+units.Millis(o.Stall)+".")
	}
}

// writeReplay never wraps the command, so that it can be pasted.
func (t *table) writeReplay(indent int, o *engine.Outcome) {
	if command := t.options.replay(o); command != "" {
		t.writeCells(cell{indent, "Replay:", dim}, cell{indent + len("Replay: "), command, nil})
	}
}

// writeLabelled wraps a text after its label.
func (t *table) writeLabelled(indent int, label string, look style, text string) {
	start := indent + widthOf(label) + 1
	for _, row := range wrap(Message(text), t.options.Screen.width()-start) {
		t.writeCells(cell{indent, label, look}, cell{start, row, nil})
		label = ""
	}
}

func (o Options) replay(outcome *engine.Outcome) string {
	if o.Command == nil || outcome.Schedule == "" {
		return ""
	}
	return o.Command("run", o.host) + " --schedule=" + outcome.Schedule
}

func sentenceEnd(text string) string { return strings.TrimSuffix(text, ".") + "." }
