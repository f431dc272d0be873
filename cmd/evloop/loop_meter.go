package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"evloop/cmd/evloop/internal/job"
	"evloop/cmd/evloop/internal/render"
	"evloop/cmd/evloop/internal/units"
)

// loopMeter shows on a terminal how far a long loop has come, below the answer so far. Its zero value shows nothing.
type loopMeter struct {
	meter
	// midLine is set while the answer ends in part of a line, which the meter would overwrite.
	midLine bool
}

// attach makes the meter give way to what a renderer writes.
func (m *loopMeter) attach(options *render.Options) {
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" {
		m.attachOn(options.Stderr, options)
	}
}

func (m *loopMeter) attachOn(terminal io.Writer, options *render.Options) {
	m.terminal = terminal
	options.Stdout, options.Stderr = belowLoopMeter{m, options.Stdout}, belowLoopMeter{m, options.Stderr}
}

func (m *loopMeter) update(loop job.Loop) {
	if m.terminal != nil && !m.midLine {
		m.show(describeLoop(loop) + " (Ctrl-C stops)")
	}
}

func describeLoop(loop job.Loop) string {
	return fmt.Sprintf("Computing at line %d: %s million iterations and calls", loop.Place.Line, units.Grouped(loop.Done/1e6))
}

type belowLoopMeter struct {
	meter *loopMeter
	out   io.Writer
}

func (b belowLoopMeter) Write(text []byte) (int, error) {
	if len(text) > 0 {
		b.meter.midLine = !bytes.HasSuffix(text, []byte("\n"))
	}
	return b.meter.around(b.out).Write(text)
}
