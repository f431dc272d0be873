package render

import (
	"slices"
	"strings"

	"evloop/engine"
)

// lineSplitter joins and splits chunks of output into lines. Each stream has its own unfinished line,
// and a line takes its place in the order when it ends.
type lineSplitter struct {
	emit       func(stream engine.Stream, line string)
	unfinished []unfinishedLine
}

type unfinishedLine struct {
	stream engine.Stream
	text   []byte
}

func (s *lineSplitter) write(output *engine.Output) {
	for chunk := range strings.Lines(output.Text) {
		text, ended := strings.CutSuffix(chunk, "\n")
		at := slices.IndexFunc(s.unfinished, func(u unfinishedLine) bool { return u.stream == output.Stream })
		switch {
		case at < 0 && ended:
			s.emit(output.Stream, text)
		case at < 0:
			s.unfinished = append(s.unfinished, unfinishedLine{output.Stream, []byte(text)})
		case ended:
			s.emit(output.Stream, string(s.unfinished[at].text)+text)
			s.unfinished = slices.Delete(s.unfinished, at, at+1)
		default:
			s.unfinished[at].text = append(s.unfinished[at].text, text...)
		}
	}
}

// flush ends the unfinished lines.
func (s *lineSplitter) flush() {
	for _, line := range s.unfinished {
		s.emit(line.stream, string(line.text))
	}
	s.unfinished = nil
}

// ownOutcome gathers the run that is being shown, to set it against another.
type ownOutcome struct {
	lines lineSplitter
	// text is one buffer, which takes far less memory than a slice of short strings.
	text   strings.Builder
	result engine.Result
}

func (o *ownOutcome) write(output *engine.Output) {
	if o.lines.emit == nil {
		o.lines.emit = func(_ engine.Stream, line string) {
			o.text.WriteString(line)
			o.text.WriteByte('\n')
		}
	}
	if !output.Report {
		o.lines.write(output)
	}
}

// against returns the outcome, without its lines if the verdict has no use for them.
func (o *ownOutcome) against(v engine.Verdict) *engine.Outcome {
	outcome := &engine.Outcome{Page: o.result.Page, Exit: o.result.Exit, Status: o.result.Status, Approximate: v.Approximate}
	if v.Other != nil || v.Textbook != nil || v.Breach != nil || v.Approximate != nil {
		o.lines.flush()
		for line := range strings.Lines(o.text.String()) {
			outcome.Output = append(outcome.Output, strings.TrimSuffix(line, "\n"))
		}
	}
	return outcome
}
