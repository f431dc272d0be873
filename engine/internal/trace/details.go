package trace

import "time"

// Detail says which events a run records. Each level adds to the one before.
type Detail int

// The levels of detail.
const (
	OutputOnly Detail = iota
	WithSteps
	WithQueues
	// WithStacks adds call stacks, the ends of steps, the text of files, and what waits for a promise.
	WithStacks
)

// EffectKind says what sort of thing an Effect is.
type EffectKind string

// The kinds of effect.
const (
	// Change is made by the running step, and nobody sees it until a Paint.
	Change EffectKind = "change"
	// Paint comes between two steps.
	Paint EffectKind = "paint"
)

// Effect is something visible that is no output, such as a change to a page. It is no part of an outcome.
type Effect struct {
	// Step is the step that is running or ran last, or 0.
	Step int        `json:"step"`
	Kind EffectKind `json:"kind"`
	// Time is set for a Paint.
	Time time.Duration `json:"time,omitempty"`
	// Text is one line for the reader.
	Text string `json:"text"`
}

// PendingPromise stands for the queue of a Waiting that is in none yet, because its promise is pending. Its ID is
// negative. It is dropped when the promise settles, and its job then joins the microtask queue.
const PendingPromise = "pending-promise"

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

// Diagnosis is something that held a loop up, or kept it from ending. Only a run that records steps looks for any.
type Diagnosis struct {
	// Kind is "blocking", "starvation", "kept-alive" or "deadlock".
	Kind string `json:"kind"`
	// Text is one sentence, without a capital or a full stop.
	Text   string   `json:"text"`
	Agents []string `json:"agents"`
	// Steps and Places name the cause first, and then what suffered from it.
	Steps  []int   `json:"steps"`
	Places []Place `json:"places"`
}
