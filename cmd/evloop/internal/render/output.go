package render

import (
	"strings"

	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

const (
	leastFoldedLines = 50
	shownChanges     = 10
	// pieceBytes is the most that is held of one line, so that even a line without end can be folded.
	pieceBytes = 1024
)

// line is a line of output in a trace, a piece of a very long one, or a mark for those that were folded.
type line struct {
	text   string
	stderr bool
	// change marks what is no output, but a change that the step made.
	change bool
	// continued marks each piece of a line but the first.
	continued bool
	folded    foldedLines
}

type foldedLines struct {
	lines, bytes int
}

func (f *foldedLines) add(l line) {
	f.lines += l.count()
	f.bytes += len(l.text)
}

func (l line) isFold() bool { return l.folded != foldedLines{} }

// count is the number of the snippet's lines that start here.
func (l line) count() int {
	if l.isFold() || l.continued {
		return l.folded.lines
	}
	return 1
}

func (l line) addTo(s shape) shape {
	if l.stderr {
		s = s.withNumber(2)
	}
	if l.change {
		s = s.withNumber(3)
	}
	return s.withText(l.text)
}

// shown is the text to put on the screen.
func (l line) shown() string {
	switch {
	case !l.isFold():
		return harmless(l.text)
	case l.folded.lines == 0:
		return units.Plural(l.folded.bytes, "byte") + " folded"
	default:
		return units.Plural(l.folded.lines, "line") + " folded"
	}
}

// outputLines turns what one step writes into lines, in the order of writing, and folds repetitions.
type outputLines struct {
	fold   bool
	folder folder[line]
	shapes tally
	folded foldedLines
	// changes counts those of the step.
	changes int

	// The line being written.
	text      []byte
	stderr    bool
	continued bool
}

func newOutputLines(fold bool, emit func(line)) *outputLines {
	o := &outputLines{fold: fold, shapes: tally{}}
	o.folder = folder[line]{least: leastFoldedLines, show: emit, hide: o.folded.add, mark: func() {
		emit(line{folded: o.folded})
		o.folded = foldedLines{}
	}}
	return o
}

func (o *outputLines) write(output *engine.Output) {
	if stderr := output.Stream == engine.Stderr; stderr != o.stderr {
		o.endUnfinished()
		o.stderr = stderr
	}
	for chunk := range strings.Lines(output.Text) {
		text, ended := strings.CutSuffix(chunk, "\n")
		for len(o.text)+len(text) > pieceBytes {
			cut := runeStart(text, pieceBytes-len(o.text))
			o.emit(text[:cut])
			text, o.continued = text[cut:], true
		}
		if ended {
			o.emit(text)
		} else {
			o.text = append(o.text, text...)
		}
	}
}

// emit ends the line being written with more text.
func (o *outputLines) emit(more string) {
	l := line{text: string(o.text) + more, stderr: o.stderr, continued: o.continued}
	o.text, o.continued = o.text[:0], false
	o.add(l)
}

func (o *outputLines) add(l line) {
	o.folder.add(l, o.fold && o.shapes.see(l.addTo(0)) >= shownRepeats)
}

// change lists a change among the lines. Past the first few of a step, none counts as new.
func (o *outputLines) change(text string) {
	o.endUnfinished()
	l := line{text: text, change: true}
	if o.changes++; o.fold && o.changes > shownChanges {
		o.folder.add(l, true)
	} else {
		o.add(l)
	}
}

func (o *outputLines) endUnfinished() {
	if len(o.text) > 0 {
		o.emit("")
	}
}

// flush ends the step.
func (o *outputLines) flush() {
	o.endUnfinished()
	o.folder.flush()
	o.changes = 0
	if len(o.shapes) > leastFoldedLines {
		o.shapes = tally{} // Clearing a map that once was large stays slow.
	}
	clear(o.shapes)
}
