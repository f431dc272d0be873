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
	at := t.stopIn(from, stop{Kind: kind, Text: clip(strings.TrimSuffix(output.Text, "\n"), longestQuote)})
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

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
