// Package engine runs JavaScript on a virtual clock, with every callback and every promise job as a
// labelled step. What runs when is up to a Host, which is an event loop.
//
// A run is a pure function of its Config and its Host.
package engine

import (
	"context"

	"evloop/engine/internal/search"
)

// Run runs a snippet on a host, and passes each event to record as it happens.
// The error is a *SyntaxError if the entry or a prelude does not compile, or says why Config.Schedule does not fit.
//
// Some snippets can exhaust a Go process's stack or memory, so run untrusted ones in a child process.
func Run(host Host, config Config, record func(Event)) (Result, error) {
	return RunContext(context.Background(), host, config, record)
}

// RunContext is Run, which ends with the status Limit and the context's error once that is done. It looks between steps
// and within loops, but not within one call of a built-in, such as a search for a regular expression.
func RunContext(ctx context.Context, host Host, config Config, record func(Event)) (Result, error) {
	explorer, err := program{ctx: ctx, host: host, config: config, record: record}.start(false)
	if explorer == nil {
		return Result{}, err
	}
	return explorer.First.Result, err
}

// Explorer is a run, and the starting point of searches for the snippet's other orders.
type Explorer struct{ search *search.Explorer }

// NewExplorer is Run, with record optional, and keeps what a search needs.
func NewExplorer(host Host, config Config, record func(Event)) (*Explorer, error) {
	return NewExplorerContext(context.Background(), host, config, record)
}

// NewExplorerContext is NewExplorer as RunContext is Run. The context also ends the explorer's searches, which are then
// incomplete, with the outcomes so far. The verdict is then Unknown, unless a race has been found.
func NewExplorerContext(ctx context.Context, host Host, config Config, record func(Event)) (*Explorer, error) {
	explorer, err := program{ctx: ctx, host: host, config: config, record: record}.start(true)
	if explorer == nil {
		return nil, err
	}
	return &Explorer{explorer}, err
}

// Result returns the end of the run that NewExplorer made.
func (e *Explorer) Result() Result { return e.search.First.Result }

// Explore looks for every outcome. Under Ideal timing it looks only at runs in which code is free and nothing stalls.
func (e *Explorer) Explore(bounds Bounds) Exploration { return e.search.Explore(bounds) }

// Verdict judges the snippet with no more runs than it needs. It gives up early on a heavy snippet.
func (e *Explorer) Verdict(bounds Bounds) Verdict { return e.search.Verdict(bounds) }

// DefaultBounds returns the bounds of the explore command.
func DefaultBounds() Bounds { return search.DefaultBounds() }
