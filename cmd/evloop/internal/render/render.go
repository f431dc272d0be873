// Package render writes the oracle's answers as text and JSON. The renderers of a run stream: none holds the steps.
package render

import (
	"io"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/cmd/evloop/internal/oracle"
	"evloop/engine"
)

// Renderer writes one run: Start, the events, End, then Conclude. A failed write is reported by Flush and Conclude.
type Renderer interface {
	oracle.Observer
	Conclude(engine.Verdict) error
}

// Options are what a renderer needs besides the run.
type Options struct {
	Stdout, Stderr io.Writer
	// A terminal is spared the control characters of plain output.
	StdoutIsTerminal, StderrIsTerminal bool
	// Name is what the user calls the snippet, and Entry is its Place.File.
	Name, Entry string
	// Config is the run's, for a format that shows the source.
	Config engine.Config
	// Queues adds what waits in each queue after each step.
	Queues bool
	// NoFold shows every step and line of a long repetition.
	NoFold bool
	// Internals shows the steps inside packages and built-ins.
	Internals bool
	Screen    Screen
	// Command, if set, writes the command line of another command on the same snippet.
	Command func(name string, host hosts.Spec) string

	// host is known once the run has started.
	host hosts.Spec
}

func (o Options) stepDetail() engine.Detail {
	if o.Queues {
		return engine.WithQueues
	}
	return engine.WithSteps
}
