package render

import (
	"bufio"
	"strconv"
	"time"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// Why is the answer to why one line comes before another.
type Why struct {
	explain.Explanation
	// AsAsked is false if the lines come in the opposite order to that of the question.
	AsAsked  bool
	Reversal explain.Reversal

	Host   hosts.Choice
	Output []string
	Result engine.Result
	Timing engine.Timing
	Jitter time.Duration
}

// WhyText shows the two chains of steps, the rules that decide, and whether the order can be reversed.
func WhyText(o Options, w Why) error {
	o.host = w.Host.Spec
	t := &table{out: bufio.NewWriter(o.Stdout), options: o}
	t.writeTitle(w.Host)
	t.println("")
	first, second := quoted(w.First.Text), quoted(w.Second.Text)
	fact := first + " (@" + strconv.Itoa(w.First.Number) + ") is printed before " + second + " (@" + strconv.Itoa(w.Second.Number) + ")."
	if !w.AsAsked {
		fact = "It is the other way round: " + fact
	}
	t.println(o.Screen.Paragraph("", fact))
	t.writeExplanation(w.Explanation)
	t.println("")
	t.writeReversal(w, first, second)
	return t.out.Flush()
}

func (t *table) writeExplanation(e explain.Explanation) {
	t.println("")
	t.writeChains(e)
	t.println("")
	for i, reason := range e.Reasons {
		label := "Why: "
		if i > 0 {
			label = "Then:"
		}
		t.writeLabelled(0, label, bold, reason.Text)
	}
	for _, note := range e.Notes {
		t.writeLabelled(0, "Note:", dim, note)
	}
}

func (t *table) writeReversal(w Why, first, second string) {
	switch r := w.Reversal; r.Possible {
	case explain.Yes:
		text := second + " can also come first."
		if r.Alone {
			text = second + " can also be printed without " + first + "."
		}
		t.writeLabelled(0, "Not fixed:", warning, text)
		t.writeSideBySide("this run", w.outcome(), "another order", r.Witness)
		t.writeChoices(0, r.Witness)
		t.writeReplay(0, r.Witness)
	case explain.Never:
		text := second + " cannot come first."
		if w.Timing == engine.Ideal {
			text = second + " cannot come first while code is free and nothing stalls."
		} else if r.WithinJitter {
			text = second + " cannot come first with up to " + units.Millis(w.Jitter) + " of stalls (--jitter)."
		}
		t.writeLabelled(0, "Fixed:", success, text)
		if r.Witness != nil {
			t.writeLabelled(0, "Margin:", nil, "that rests on a gap between delays. A stall of about "+
				units.Millis(r.Witness.Stall)+" would reverse the two.")
		}
	default:
		t.writeLabelled(0, "Unknown:", warning, "evloop cannot say whether the order is fixed, since "+sentenceEnd(r.Reason))
	}
}

func (w Why) outcome() *engine.Outcome {
	return &engine.Outcome{Output: w.Output, Exit: w.Result.Exit, Status: w.Result.Status}
}

// quoted shows a printed line within a sentence.
func quoted(text string) string {
	const longest = 48
	return `"` + harmless(clip(text, longest)) + `"`
}

// Candidates lists lines to choose from, with the numbers that name them.
func Candidates(lines []explain.Line, screen Screen) string {
	const most = 20
	shown, text := lines[:min(len(lines), most)], ""
	for _, line := range shown {
		name := "@" + strconv.Itoa(line.Number)
		name = spaces(gutter+len(strconv.Itoa(shown[len(shown)-1].Number))+1-len(name)) + name + spaces(gutter)
		text += screen.paint(dim, name) + columns.Truncate(Message(line.Text), screen.width()-len(name), "…") + "\n"
	}
	if more := len(lines) - len(shown); more > 0 {
		text += spaces(gutter) + "and " + units.Plural(more, "more line") + "\n"
	}
	return text
}
