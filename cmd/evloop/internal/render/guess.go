package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"evloop/cmd/evloop/internal/expect"
	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Grade is what a guess is worth.
type Grade string

// The grades.
const (
	Right    Grade = "right"
	Possible Grade = "possible"
	Wrong    Grade = "wrong"
	Ungraded Grade = "unknown"
)

// Guess is a graded answer.
type Guess struct {
	Host   hosts.Choice
	Found  engine.Exploration
	Answer []string
	Grade  Grade
	// Reason says why it is Ungraded.
	Reason string
	// Allowed is an outcome that the answer has, and Denied one that it has not. Typical is whether it has the typical one.
	Allowed, Denied *engine.Outcome
	Typical         bool

	// A wrong answer has its first mistake against Denied, and why if that is a matter of order.
	Mistake     expect.Mistake
	Explanation *explain.Explanation
	// RightOn lists the hosts whose order it is, and Elsewhere says so.
	RightOn   []hosts.Spec
	Elsewhere string
}

// Question shows a snippet, and asks what it prints.
func Question(source string, host hosts.Spec, screen Screen) string {
	var text strings.Builder
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	for i, line := range lines {
		number := fmt.Sprintf("%*d", len(strconv.Itoa(len(lines)))+1, i+1)
		text.WriteString(strings.TrimRight(screen.paint(dim, number)+spaces(gutter)+Message(line), " ") + "\n")
	}
	return text.String() + "\n" + screen.Paragraph("", "What does this print on "+host.String()+"? "+
		"Give the lines in order: with spaces, commas or arrows between them, or one to a line.") + "\n"
}

// GuessText gives the grade, and explains a mistake as WhyText does.
func GuessText(o Options, g Guess) error {
	o.host = g.Host.Spec
	t := &table{out: bufio.NewWriter(o.Stdout), options: o}
	t.writeTitle(g.Host)
	t.println("")
	switch {
	case g.Grade == Ungraded && g.Allowed != nil:
		t.writeLabelled(0, "Unknown:", warning, "that order is possible, but evloop cannot say whether it is guaranteed, since "+sentenceEnd(g.Reason))
	case g.Grade == Ungraded:
		t.writeLabelled(0, "Unknown:", warning, "evloop cannot grade the answer: "+sentenceEnd(g.Reason))
	case g.Grade == Wrong:
		t.writeMistake(g)
	case g.Denied == nil:
		t.writeLabelled(0, "Right:", success, "no other order is possible.")
	default:
		t.writeOtherOrder(g)
	}
	if ended := g.Allowed; ended != nil && ended.Status == engine.Crashed {
		t.writeLabelled(0, "Note:", dim, "the snippet then crashes: "+sentenceEnd(ended.Cause))
	}
	return t.out.Flush()
}

func (t *table) writeOtherOrder(g Guess) {
	switch {
	case g.Grade == Right && g.Typical:
		t.writeLabelled(0, "Right:", success, "that is the typical order. It depends on timing, so it is not guaranteed.")
	case g.Grade == Right:
		t.writeLabelled(0, "Right:", success, "that is the textbook's order. It depends on timing, so it is not guaranteed: code that takes its usual time prints another.")
	case g.Typical:
		t.writeLabelled(0, "Possible, but not guaranteed:", warning, "that is the typical order, but not the only one.")
	default:
		t.writeLabelled(0, "Possible, but not guaranteed:", warning, "that order occurs, but it is not the typical one.")
	}
	t.writeSideBySide("your answer", g.Allowed, "another order", g.Denied)
	unusual := g.Allowed
	if g.Typical {
		unusual = g.Denied
	}
	t.writeChoices(0, unusual)
	t.writeReplay(0, unusual)
}

func (t *table) writeMistake(g Guess) {
	t.writeLabelled(0, "Wrong:", failure, g.describeMistake())
	if g.Explanation != nil {
		t.writeExplanation(*g.Explanation)
	}
	t.println("")
	if g.Denied.Status == engine.Crashed {
		t.writeLabelled(0, "Note:", dim, "the snippet crashes: "+sentenceEnd(g.Denied.Cause))
	}
	if g.Elsewhere != "" {
		t.writeLabelled(0, "Elsewhere:", warning, sentenceEnd(g.Elsewhere))
	}
	if command := t.options.replay(g.Denied); command != "" {
		t.writeCells(cell{0, "The whole run:", dim}, cell{len("The whole run: "), command, nil})
	}
}

func (g Guess) describeMistake() string {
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
