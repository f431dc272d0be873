// Package render writes a run in each of the formats. Every renderer streams: none holds the steps.
package render

import (
	"io"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// Renderer writes one run: Start, the events, End, then Conclude. A failed write is reported by Flush and Conclude.
type Renderer interface {
	// Detail is the least that the engine must record.
	Detail() engine.Detail
	Start(hosts.Choice)
	Event(engine.Event)
	// Flush writes what is ready.
	Flush() error
	// End writes what need not wait for the verdict.
	End(engine.Result)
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
	Screen Screen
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

// Answered reports whether a run that ended so gave a full answer.
func Answered(status engine.Status) bool {
	return status != engine.Refused && status != engine.Limit
}
