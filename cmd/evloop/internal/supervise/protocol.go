// Package supervise runs jobs in a child process, because some snippets kill or hang a Go process
// in ways that it cannot guard against itself.
//
// The child is this same binary. It reads requests from its stdin and answers each with a stream of
// messages on its stdout. It serves any number of requests, one at a time, and exits as
// soon as its stdin closes, so it cannot outlive its parent. What requests and messages hold is the
// caller's business.
package supervise

import (
	"os"
	"time"

	"evloop/cmd/evloop/internal/launch"
)

// debugVariable names the environment variable that lets a child's stderr through, Go stacks included.
const debugVariable = "EVLOOP_DEBUG"

// IsChild reports whether a Worker started this process, which must then call Serve.
func IsChild() bool {
	return len(os.Args) == 2 && os.Args[1] == launch.Argument
}

// Limits are the backstops of one job. Both must be positive.
type Limits struct {
	Wall        time.Duration
	MemoryBytes int64
}

// StackBytes is the part of the memory that one Go stack may take. A stack doubles when it grows
// and its older copies linger, so a larger part would meet the memory limit first.
func (l Limits) StackBytes() int64 {
	return l.MemoryBytes / 8
}

// Reason says what ended a job early.
type Reason string

// The reasons for a Failure.
const (
	OutOfTime   Reason = "out of time"
	OutOfMemory Reason = "out of memory"
	OutOfStack  Reason = "out of stack"
	Cancelled   Reason = "cancelled"
	// Killed is a signal from outside, most often the system's answer to a shortage of memory.
	Killed Reason = "killed"
	// Bug is a Go panic or any other death that no limit explains.
	Bug Reason = "internal error"
)

// Failure is the error of a job that did not run to its end.
type Failure struct {
	Reason Reason
	// Detail is one line on a Bug or on being Killed.
	Detail string
}

func (f *Failure) Error() string {
	if f.Detail == "" {
		return string(f.Reason)
	}
	return string(f.Reason) + ": " + f.Detail
}

// order goes from parent to child.
type order[Request any] struct {
	Request Request
	Limits  Limits
}

// Each item from child to parent starts with a number: this one before a frame in gob, or else the
// length of a packet that follows. A packet is a message that the caller has encoded, for speed.
const frameFollows = 0

// frame goes from child to parent. It is a message, unless Done or Failure ends the job.
type frame[Message any] struct {
	Message Message
	Done    bool
	Failure *Failure
}
