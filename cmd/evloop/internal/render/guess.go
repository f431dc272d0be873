package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Question shows a snippet, and asks what it prints.
func Question(source string, host hosts.Spec, screen Screen) string {
	return numbered(source, screen) + "\n" + screen.Paragraph("", "What does this print on "+host.String()+"? "+
		"Give the lines in order: with spaces, commas or arrows between them, or one to a line.") + "\n"
}

func numbered(source string, screen Screen) string {
	var text strings.Builder
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	for i, line := range lines {
		number := fmt.Sprintf("%*d", len(strconv.Itoa(len(lines)))+1, i+1)
		text.WriteString(strings.TrimRight(screen.paint(dim, number)+spaces(gutter)+Message(line), " ") + "\n")
	}
	return text.String()
}

// GuessText gives the grade, and explains a mistake as WhyText does.
func GuessText(o Options, g oracle.Guess) error {
	p := newPrinter(o, g.Found.Host.Spec)
	p.writeTitle(g.Found.Host)
	p.println("")
	switch {
	case g.Grade == oracle.Ungraded && g.Allowed != nil:
		p.writeLabelled(0, "Unknown:", warning, "that order is possible, but evloop cannot say whether it is guaranteed, since "+units.Sentence(g.Reason))
	case g.Grade == oracle.Ungraded:
		p.writeLabelled(0, "Unknown:", warning, "evloop cannot grade the answer: "+units.Sentence(g.Reason))
	case g.Grade == oracle.Wrong:
		writeMistake(p, g)
	case g.Denied == nil:
		p.writeLabelled(0, "Right:", success, "no other order is possible.")
	default:
		writeOtherOrder(p, g)
	}
	if ended := g.Allowed; ended != nil && ended.Status == engine.Crashed {
		p.writeLabelled(0, "Note:", dim, "the snippet then crashes: "+units.Sentence(ended.Cause))
	}
	return p.out.Flush()
}

func writeOtherOrder(p *printer, g oracle.Guess) {
	switch {
	case g.Grade == oracle.Right && g.Typical:
		p.writeLabelled(0, "Right:", success, "that is the typical order. It depends on timing, so it is not guaranteed.")
	case g.Grade == oracle.Right:
		p.writeLabelled(0, "Right:", success, "that is the textbook's order. It depends on timing, so it is not guaranteed: code that takes its usual time prints another.")
	case g.Typical:
		p.writeLabelled(0, "Possible, but not guaranteed:", warning, "that is the typical order, but not the only one.")
	default:
		p.writeLabelled(0, "Possible, but not guaranteed:", warning, "that order occurs, but it is not the typical one.")
	}
	p.writeSideBySide("your answer", g.Allowed, "another order", g.Denied)
	unusual := g.Allowed
	if g.Typical {
		unusual = g.Denied
	}
	p.writeWayTo(0, unusual)
}

func writeMistake(p *printer, g oracle.Guess) {
	p.writeLabelled(0, "Wrong:", failure, describeMistake(g))
	if shown := cmp.Or(g.Explanation, g.Instead); shown != nil {
		p.writeExplanation(*shown)
	}
	p.println("")
	if g.Denied.Status == engine.Crashed {
		p.writeLabelled(0, "Note:", dim, "the snippet crashes: "+units.Sentence(g.Denied.Cause))
	}
	if g.RightOn != nil {
		p.writeLabelled(0, "Elsewhere:", warning, units.Sentence(g.RightOn[0].Order()))
	}
	if command := p.options.replay(g.Denied); command != "" {
		p.writeCells(cell{0, "The whole run:", dim}, cell{len("The whole run: "), command, nil})
	}
}

func describeMistake(g oracle.Guess) string {
	m := g.Mistake
	var text string
	switch {
	case m.Index < 0 && m.Right == 0:
		return "the snippet prints nothing."
	case m.Index < 0:
		text = "nothing more is printed, and you have " + quoted(m.Guessed)
	case m.Guessed == "":
		text = "your answer ends, and " + quoted(g.Denied.Output[m.Index]) + " is printed"
	default:
		text = "comes " + quoted(g.Denied.Output[m.Index]) + ", not " + quoted(m.Guessed)
	}
	switch {
	case m.Guessed == "":
	case !m.Printed && slices.ContainsFunc(g.Found.Outcomes, func(o engine.Outcome) bool { return slices.Contains(o.Output, m.Guessed) }):
		text += ", which only another order prints"
	case !m.Printed:
		text += ", which is never printed"
	case g.Explanation == nil:
		text += ", which is not printed again"
	}
	if m.Right == 0 {
		return "first " + text + "."
	}
	return "you have " + units.Plural(m.Right, "line") + " right. Then " + text + "."
}
