package sched

import (
	"strings"

	"evloop/engine/internal/fingerprint"
	"evloop/engine/internal/trace"
)

// Transcript gathers a run's output into lines.
type Transcript struct {
	// Lines are those of both streams, and Writes holds how many there were after each write.
	Lines, Stdout []string
	Writes        []int
	Prints        []trace.Print
	// The hashes are kept even if the lines are not. CallersHash is 0 unless writes are attributed.
	Hash, CallersHash uint64
	keeps             bool
	// partial holds the unfinished line of stdout and of stderr.
	partial [2][]byte
}

func (t *Transcript) add(output *trace.Output) {
	if output.Report {
		return
	}
	stream := 0
	if output.Stream == trace.Stderr {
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

// attribute comes before add.
func (t *Transcript) attribute(output *trace.Output, callers []int) {
	if t.CallersHash = mixLines(fingerprint.Mix(t.CallersHash, t.Hash), callers); output.Report {
		t.CallersHash = fingerprint.MixText(t.CallersHash, output.Text)
	}
	if t.keeps {
		t.Prints = append(t.Prints, trace.Print{Text: output.Text, Report: output.Report, Callers: callers, After: len(t.Lines)})
	}
}

func mixLines(hash uint64, lines []int) uint64 {
	for _, line := range lines {
		hash = fingerprint.Mix(hash, uint64(line))
	}
	return hash
}

func (t *Transcript) end() {
	for stream, rest := range t.partial {
		if len(rest) > 0 {
			t.addLine(stream, string(rest))
			t.endWrite()
		}
	}
}

func (t *Transcript) endWrite() {
	if t.keeps {
		t.Writes = append(t.Writes, len(t.Lines))
	}
}

func (t *Transcript) addLine(stream int, line string) {
	t.partial[stream], t.Hash = t.partial[stream][:0], fingerprint.MixText(t.Hash, line)
	if !t.keeps {
		return
	}
	if t.Lines = append(t.Lines, line); stream == 0 {
		t.Stdout = append(t.Stdout, line)
	}
}
