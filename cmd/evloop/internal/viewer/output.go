package viewer

import (
	"strings"

	"evloop/engine"
)

// longestLine bounds a line of output, and longestQuote a label or a text within a sentence, in bytes.
const (
	longestLine  = 10_000
	longestQuote = 200
)

func (t *tracer) write(output *engine.Output, from *engine.Stack) {
	kind, stream := prints, string(output.Stream)
	if output.Report {
		kind, stream = reports, "report"
	}
	s := stop{Kind: kind, Text: clip(strings.TrimSuffix(output.Text, "\n"), longestQuote)}
	if output.Thrown != nil {
		s = stop{Kind: throws, Text: summaryOf(output.Text), At: t.place(*output.Thrown, from.Agent, from.Agent)}
	}
	at := t.stopIn(from, s)
	for chunk := range strings.Lines(output.Text) {
		if len(t.Lines) == mostLines || t.textBytes > mostTextBytes {
			t.full = true
			return
		}
		text, ended := strings.CutSuffix(chunk, "\n")
		text = clip(text, longestLine)
		t.textBytes += len(text)
		index, open := t.unfinished[stream]
		if !open {
			index, t.Lines = len(t.Lines), append(t.Lines, line{Stream: stream})
		}
		t.Lines[index].Parts = append(t.Lines[index].Parts, part{at, text})
		if t.unfinished[stream] = index; ended {
			delete(t.unfinished, stream)
		}
	}
}

// uncaughtErrors is what the ending says of them. A browser goes on after each.
type uncaughtErrors struct {
	count       int
	firstText   string
	first, last place
}

func (t *tracer) noteUncaught(output *engine.Output, from *engine.Stack) {
	u := &t.uncaught
	u.last = t.place(*output.Thrown, from.Agent, from.Agent)
	if u.count++; u.count == 1 {
		u.first, u.firstText = u.last, summaryOf(output.Text)
	}
}

// summaryOf finds the error's own line in its report. Node begins that with the line of source and a caret.
func summaryOf(report string) string {
	if parts := strings.SplitN(report, "\n", 5); len(parts) == 5 && strings.TrimSpace(parts[2]) == "^" {
		report = parts[4]
	}
	summary, _, _ := strings.Cut(strings.TrimSpace(report), "\n")
	return clip(summary, longestQuote)
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
