package engine

import (
	"strings"

	"evloop/engine/internal/madeup"
)

// transcript gathers a run's output into lines.
type transcript struct {
	// keep stores the lines; the hash is kept in any case.
	keep bool
	madeup.Text
	stdout []string
	hash   uint64
	// partial holds the unfinished line of stdout and of stderr.
	partial [2][]byte
}

func (t *transcript) add(output *Output) {
	if output.Report {
		return
	}
	stream := 0
	if output.Stream == Stderr {
		stream = 1
	}
	for piece := range strings.Lines(output.Text) {
		line, finished := strings.CutSuffix(piece, "\n")
		switch {
		case !finished:
			t.partial[stream] = append(t.partial[stream], line...)
		case len(t.partial[stream]) > 0:
			t.addLine(stream, string(t.partial[stream])+line)
		default:
			t.addLine(stream, line)
		}
	}
	t.endWrite()
}

func (t *transcript) end() {
	for stream, rest := range t.partial {
		if len(rest) > 0 {
			t.addLine(stream, string(rest))
			t.endWrite()
		}
	}
}

func (t *transcript) endWrite() {
	if t.keep {
		t.Writes = append(t.Writes, len(t.Lines))
	}
}

func (t *transcript) addLine(stream int, line string) {
	t.partial[stream], t.hash = t.partial[stream][:0], mixText(t.hash, line)
	if !t.keep {
		return
	}
	if t.Lines = append(t.Lines, line); stream == 0 {
		t.stdout = append(t.stdout, line)
	}
}

// mix is a step of FNV-1a on a whole word. Tokens hold its results, so it must never change.
func mix(hash, value uint64) uint64 {
	const prime, offset = 0x100000001b3, 0xcbf29ce484222325
	hash = (hash ^ offset ^ value) * prime
	return hash ^ hash>>29
}

func mixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = mix(hash, uint64(text[i]))
	}
	return mix(hash, 1<<8)
}
