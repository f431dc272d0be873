// Package trace is what a run reports, as plain data: its events and its result. Every view reads only this.
package trace

import "time"

// Event is one entry of a run's trace. Exactly one field is set, apart from Stack.
// Events are plain data, so they can be streamed to another process.
type Event struct {
	Step   *Step    `json:"step,omitempty"`
	Output *Output  `json:"output,omitempty"`
	Effect *Effect  `json:"effect,omitempty"`
	Queued *Waiting `json:"queued,omitempty"`
	// Entered is the first function of the user's that an Internal step calls.
	Entered *Frame `json:"entered,omitempty"`
	// Dropped is the ID of a waiting task that was cancelled.
	Dropped int `json:"dropped,omitempty"`

	// Returned says that the innermost running step of Stack.Agent has ended.
	Returned bool     `json:"returned,omitempty"`
	Listing  *Listing `json:"listing,omitempty"`
	// Stack comes with Output, Effect, Queued, Returned and the cancelling of a task, at WithStacks.
	Stack *Stack `json:"stack,omitempty"`
}

// Place is a line of a snippet. File is relative to the entry's folder; Line is 0 when unknown.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Step announces that a callback starts. IDs count from 1.
type Step struct {
	ID    int           `json:"id"`
	Agent string        `json:"agent"`
	Time  time.Duration `json:"time"`
	Phase string        `json:"phase"`
	Queue string        `json:"queue"`
	// Label says what runs, such as "load() resumes after await". It holds no line number.
	Label string `json:"label"`
	// Place is where the callback was registered, or the await that resumes.
	Place Place `json:"place"`
	// QueuedBy is the step that caused this one, or 0.
	QueuedBy int `json:"queued_by"`
	// Task is the Waiting.ID that leaves its queue with this step.
	Task int `json:"task"`
	// Registered is zero, except in the runs that explain a race.
	Registered Registration `json:"registered,omitzero"`
	// Internal says that a built-in or a package has registered the callback, and Package names the latter.
	Internal bool   `json:"internal,omitempty"`
	Package  string `json:"package,omitempty"`
}

// Registration is when a callback was handed over, which may be long before it is queued: in which step, and as which of the run's.
type Registration struct{ Step, Number int }

// Waiting is a task that joined a queue. It waits until a Step or Dropped event names its ID.
type Waiting struct {
	ID    int    `json:"id"`
	Agent string `json:"agent"`
	Queue string `json:"queue"`
	Label string `json:"label"`
	Place Place  `json:"place"`
	// Due is when a timer falls due, and 0 in a queue that is first in, first out.
	Due time.Duration `json:"due,omitempty"`
	// FromOutside means that no code has queued it, as with a click.
	FromOutside bool `json:"from_outside,omitempty"`
}

// Stream is one of the snippet's two output streams.
type Stream string

// The output streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Output is text that was written during a step. It may hold several lines, or part of one.
type Output struct {
	Step   int    `json:"step"`
	Stream Stream `json:"stream"`
	Text   string `json:"text"`
	// Report marks what the runtime itself says: a crash dump or a process warning.
	Report bool `json:"report,omitempty"`
	// Thrown is set in the report of an uncaught error, and says where that was thrown.
	Thrown *Place `json:"thrown,omitempty"`
}

// Print is a write, and the lines of the entry that made it.
type Print struct {
	Text   string
	Report bool
	// Callers are those on the stack, innermost first. For a built-in that is itself the callback, it is the line that passed it.
	Callers []int
	// After is how many lines of output there were before it.
	After int
}

// Status says how a run ended.
type Status string

// The ways in which a run ends.
const (
	Finished Status = "finished"
	Crashed  Status = "crashed"
	Stopped  Status = "stopped"
	Refused  Status = "refused"
	Limit    Status = "limit"
	// Listening is the end of a server that has nothing left to do but wait for connections.
	Listening Status = "listening"
)

// Result is the end of a trace.
type Result struct {
	Status Status `json:"status"`
	// Exit is the snippet's own exit code.
	Exit int           `json:"exit"`
	Time time.Duration `json:"time"`
	// Steps is the number of steps that ran.
	Steps int `json:"steps"`
	// Cause is a sentence on why the run crashed, was refused or met a limit, with its line.
	Cause string `json:"cause,omitempty"`
	// IsEndless is set with the status Limit if the run was ended because it would never have ended by itself.
	IsEndless bool `json:"endless,omitempty"`
	// Schedule is the token that replays the run.
	Schedule string `json:"schedule,omitempty"`
	// Page is the lines of text that a page shows when the run has finished. It is nil on a host without one.
	Page []string `json:"page,omitempty"`
	// Tests are the results that the snippet's test runner has given, in the order in which they came.
	Tests []Test `json:"tests,omitempty"`
	// Notes are sentences on what the trace does not show, such as a callback that never ran.
	Notes []string `json:"notes,omitempty"`
	// Diagnoses are in the order in which their causes first showed.
	Diagnoses []Diagnosis `json:"diagnoses,omitempty"`
}

// IsAnswer reports whether a run that ends so has shown all that it was asked for.
func (s Status) IsAnswer() bool { return s != Refused && s != Limit }
