package render

import (
	"strconv"

	"evloop/cmd/evloop/internal/explain"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// WhyText shows the two chains of steps, the rules that decide, and whether the order can be reversed.
func WhyText(o Options, w oracle.Why) error {
	p := newPrinter(o, w.Found.Host.Spec)
	p.writeTitle(w.Found.Host)
	p.println("")
	if w.Apart != nil {
		p.writeApart(w)
		return p.out.Flush()
	}
	first, second := quoted(w.First.Text), quoted(w.Second.Text)
	fact := first + " (@" + strconv.Itoa(w.First.Number) + ") is printed before " + second + " (@" + strconv.Itoa(w.Second.Number) + ")."
	if !w.AsAsked {
		fact = "It is the other way round: " + fact
	}
	if w.IsUntypical {
		fact += " That is in an order that has both lines, which is not the typical one."
	}
	p.println(o.Screen.Paragraph("", fact))
	p.writeExplanation(w.Explanation)
	p.println("")
	writeReversal(p, w, first, second)
	return p.out.Flush()
}

func (p *printer) writeExplanation(e explain.Explanation) {
	p.println("")
	p.writeChains(e)
	p.println("")
	for i, reason := range e.Reasons {
		label := "Why: "
		if i > 0 {
			label = "Then:"
		}
		p.writeLabelled(0, label, bold, reason.Text)
	}
	for _, note := range e.Notes {
		p.writeLabelled(0, "Note:", dim, note)
	}
}

func writeReversal(p *printer, w oracle.Why, first, second string) {
	switch r := w.Reversal; r.Possible {
	case explain.Yes:
		text := second + " can also come first."
		if r.Alone {
			text = second + " can also be printed without " + first + "."
		}
		p.writeLabelled(0, "Not fixed:", warning, text)
		p.writeSideBySide("this run", w.Shown, "another order", r.Witness)
		p.writeWayTo(0, r.Witness)
	case explain.Never:
		text := second + " cannot come first."
		if w.Found.Timing == engine.Ideal {
			text = second + " cannot come first while code is free and nothing stalls."
		} else if r.WithinJitter {
			text = second + " cannot come first with up to " + units.Millis(w.Found.Jitter) + " of stalls (--jitter)."
		}
		p.writeLabelled(0, "Fixed:", success, text)
		if r.Witness != nil {
			p.writeLabelled(0, "Margin:", nil, "that rests on a gap between delays. A stall of about "+
				units.Millis(r.Witness.Stall)+" would reverse the two.")
		}
	default:
		p.writeLabelled(0, "Unknown:", warning, "evloop cannot say whether the order is fixed, since "+units.Sentence(r.Reason))
	}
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
