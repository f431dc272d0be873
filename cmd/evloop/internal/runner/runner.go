// Package runner says what can be asked of the engine and what comes back, all as plain data, so that the engine may be
// in this process or in another.
package runner

import (
	"context"
	"time"

	"evloop/cmd/evloop/internal/hosts"
	"evloop/engine"
)

// Runner chooses a host, runs a snippet on it and searches for other orders.
type Runner interface {
	// Execute returns a *Halt if it had to end early, or the receiver's error, or an *engine.SyntaxError, or an error
	// that says what else is wrong with the input.
	Execute(ctx context.Context, request Request, goal Goal, to Receiver) error
}

// Request is a snippet and the terms on which it is to be run.
type Request struct {
	Host   hosts.Request
	Config engine.Config
	Bounds engine.Bounds
	// Backstops are enforced only by a runner that has a process to end.
	Backstops Backstops
}

// Backstops stop what the engine's own limits do not.
type Backstops struct {
	Wall        time.Duration
	MemoryBytes int64
}

// Goal says what follows the first run.
type Goal int

const (
	// RunOnly ends with the first run.
	RunOnly Goal = iota
	// Verdict searches just enough for a verdict.
	Verdict
	// Search looks for every order, and reports what it has found after each schedule.
	Search
	// QuietSearch sends no events, and of a short search only the end. It is for a caller with many snippets.
	QuietSearch
	// TypicalOutcome is a QuietSearch of the typical run alone, which counts as complete if that ends.
	TypicalOutcome
)

// Receiver takes the messages of one request. An error abandons the request.
type Receiver interface {
	Receive(Message) error
	// Idle is called when the next message may be long in coming.
	Idle() error
}

// Message has one field set. They come in the order of the fields, apart from Progress.
type Message struct {
	Host   *hosts.Choice
	Event  *engine.Event
	Result *engine.Result
	// FoundMore is the search so far, with only the outcomes that no message has had yet.
	FoundMore *engine.Exploration
	// Found has only a verdict if that is the goal.
	Found    *engine.Exploration
	Progress *Progress
}

// Progress is how far heavy computation in the first run has come, or else the search.
type Progress struct {
	Place engine.Place
	// Iterations counts calls too.
	Iterations int64
	// Steps and Time are set in place of those for a run of many steps.
	Steps               int
	Time                time.Duration
	Schedules, Outcomes int
}

// Halt says why a request was ended early.
type Halt struct {
	// Status and Cause are the end of the first run, if that was still going on.
	Status engine.Status
	Cause  string
	// Reason says otherwise why the search is incomplete.
	Reason string
}

func (h *Halt) Error() string { return h.Cause }

// Interrupted is the halt of a request whose context has ended.
func Interrupted() *Halt {
	return &Halt{engine.Limit, "The run was interrupted.", "the search was interrupted"}
}
