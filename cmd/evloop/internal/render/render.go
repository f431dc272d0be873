// Package render writes a run in each of the formats. Every renderer streams: none holds the steps.
package render

import (
	"io"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// Renderer writes one run: Start, the events, then End. A failed write is reported by Flush and End.
type Renderer interface {
	// Detail is the least that the engine must record.
	Detail() engine.Detail
	Start(hosts.Choice)
	Event(engine.Event)
	// Flush writes what is ready.
	Flush() error
	End(engine.Result) error
}

// Options are what a renderer needs besides the run.
type Options struct {
	Stdout, Stderr io.Writer
	// Name is what the user calls the snippet, and Entry is its Place.File.
	Name, Entry string
	// Queues adds what waits in each queue after each step.
	Queues bool
	// NoFold shows every step and line of a long repetition.
	NoFold bool
	Screen Screen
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
