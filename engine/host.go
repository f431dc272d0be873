package engine

import "time"

// Host is an event loop. A Host value holds no state of a run, and may serve several at once.
type Host interface {
	// Name is how users call the host, such as "node-cjs@24".
	Name() string
	// Dialect is the JavaScript that the host speaks.
	Dialect() Dialect
	// Main sets the agent's Hooks and globals, runs the preludes and the entry, and then turns the
	// loop until nothing is left. It returns an error only if a file of the Config does not compile.
	Main(main *Agent, config Config) error
}

// Child describes another agent.
type Child struct {
	// Name is what the trace calls it, such as "worker 1".
	Name string
	// Start is when it begins, which must not be before its parent's present.
	Start Instant
	// Silent lets the others print without waiting for it. If it calls Write, the run is refused.
	Silent bool
	// Main is its whole life. It has globals and queues of its own.
	Main func(*Agent)
}

// Rules is what a Host may also implement to put its loop into words. What holds on every host is not its
// concern: that code runs to its end, and that microtasks run in the order in which they were queued.
type Rules interface {
	// Phases lists the phases of one turn of the loop, in order.
	Phases() []Phase
	// Decide says why one callback ran before another. It returns the zero Rule if it has nothing to say.
	Decide(Contest) Rule
}

// Phase is one part of a turn of a host's loop.
type Phase struct {
	// Name is as in a Step, and Summary is one line on what runs there.
	Name, Summary string
}

// Contest is two steps of a run. Second was waiting when First ran, unless it is in the queue "script",
// which stands for what a host calls of its own accord.
type Contest struct {
	First, Second Step
	// FirstDue and SecondDue are as in Waiting.
	FirstDue, SecondDue time.Duration
	// Steps is the whole run: the step with an ID of n is at n-1.
	Steps []Step
}

// Rule is one reason for an order.
type Rule struct {
	// Name is for programs, such as "check-follows-poll".
	Name string
	// Text is a sentence on the case at hand, which calls steps as in "#3".
	Text string
}
