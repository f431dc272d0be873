package engine

import (
	"time"

	"evloop/engine/internal/promise"
)

// This file holds what only WithStacks records.

// PendingPromise stands for the queue of a Waiting that is in none yet, because its promise is pending. Its ID is
// negative. It is dropped when the promise settles, and its job then joins the microtask queue.
const PendingPromise = "pending-promise"

// mostFrames bounds a Stack.
const mostFrames = 32

// Stack says who caused an event, when, and from within which of the snippet's own calls.
type Stack struct {
	Agent string        `json:"agent"`
	Time  time.Duration `json:"time"`
	// Frames begin with the innermost. There are none if the host acted alone.
	Frames []Frame `json:"frames,omitempty"`
	// Cut means that outer frames are left out.
	Cut bool `json:"cut,omitempty"`
}

// Frame is a call that has not returned. Function is empty for top-level code and a function without a name.
type Frame struct {
	Function string `json:"function"`
	Place    Place  `json:"place"`
}

// Listing is the text of a file that an agent has compiled. Two agents may have different code under one name.
type Listing struct {
	Agent string `json:"agent"`
	// File is as in a Place.
	File string `json:"file"`
	Text string `json:"text"`
}

// stack returns nil unless the trace has stacks.
func (r *run) stack() *Stack {
	if r.config.Detail < WithStacks {
		return nil
	}
	a := r.current
	calls, cut := a.errors.Calls(mostFrames)
	stack := &Stack{Agent: a.name, Time: a.now.Elapsed(), Cut: cut}
	for _, call := range calls {
		stack.Frames = append(stack.Frames, Frame{call.Function, Place{r.shortPath(call.File.Path), call.Line}})
	}
	if held := a.heldStack; held != nil && (held.Cut || len(stack.Frames) < len(held.Frames)) {
		stack.Frames, stack.Cut = held.Frames, held.Cut
	}
	return stack
}

func (s scheduler) HoldStack(hold bool) {
	if s.agent.heldStack = nil; hold {
		s.agent.heldStack = s.agent.run.stack()
	}
}

func (a *agent) recordReturn() {
	if a.run.config.Detail >= WithStacks {
		a.run.record(Event{Returned: true, Stack: &Stack{Agent: a.name, Time: a.now.Elapsed()}})
	}
}

// recordListing is told of each piece of code before it is compiled. A page's scripts are shown by the page.
func (a *agent) recordListing(source Source) {
	config := &a.run.config
	if config.Detail < WithStacks || a.scripts[source.Path] != nil {
		return
	}
	if source.Path == config.Entry.Path {
		source = config.Entry
	} else if config.Page != nil && source.Path == config.Page.Path {
		source = *config.Page
	}
	a.run.record(Event{Listing: &Listing{Agent: a.name, File: a.run.shortPath(source.Path), Text: source.Text}})
}

func (s scheduler) Park(label string, origin promise.Origin) (id int) {
	r := s.agent.run
	if r.config.Detail < WithStacks || origin.Builtin {
		return 0
	}
	// These are counted apart, since a task's ID is part of a schedule's token.
	r.parked++
	waiting := &Waiting{ID: -r.parked, Agent: s.agent.name, Queue: PendingPromise, Label: label, Place: r.place(origin)}
	r.record(Event{Queued: waiting, Stack: r.stack()})
	return waiting.ID
}

func (s scheduler) Unpark(id int) { s.agent.run.record(Event{Dropped: id}) }
