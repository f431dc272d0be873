package supervise

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"evloop/cmd/evloop/internal/runner"
	"evloop/cmd/evloop/internal/units"
	"evloop/engine"
)

// debugVariable names the environment variable that lets a child's stderr through, Go stacks included.
const debugVariable = "EVLOOP_DEBUG"

// failure is the end of a child that did not finish its request.
type failure struct {
	Reason reason
	// Detail is one line on a bug or on being killed.
	Detail string
}

type reason int

const (
	// bug is a Go panic or any other death that no limit explains.
	bug reason = iota
	outOfTime
	outOfMemory
	outOfStack
	cancelled
	// killed is a signal from outside, most often the system's answer to a shortage of memory.
	killed
)

// halt words a failure.
func (f *failure) halt(limits runner.Backstops) *runner.Halt {
	memory := units.Size(limits.MemoryBytes)
	status, cause := engine.Limit, ""
	switch f.Reason {
	case cancelled:
		return runner.Interrupted()
	case outOfTime:
		return limits.OutOfTime()
	case outOfMemory:
		return &runner.Halt{
			Status: status, Cause: "The run ran out of memory; the limit is " + memory + " (--max-memory).",
			Reason: "the search needed more than " + memory + " of memory (--max-memory)",
		}
	case outOfStack:
		cause = "Nesting or recursion inside the JavaScript engine used up its stack, " +
			"which is an eighth of the memory limit of " + memory + " (--max-memory)."
	case killed:
		cause = "The run was ended from outside (" + f.Detail + "). " +
			"The system may have less memory to give than the limit of " + memory + " (--max-memory)."
	case bug:
		status, cause = engine.Refused, faultMessage(f.Detail)
	}
	return &runner.Halt{Status: status, Cause: cause, Reason: "another schedule did not end. " + cause}
}

// head keeps the start of what is written to it. The Go runtime names the cause of death first.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	const keep = 16 << 10
	*h = append(*h, p[:min(len(p), keep-len(*h))]...)
	return len(p), nil
}

// diagnose explains a child's death from what the Go runtime wrote to stderr.
func diagnose(stderr string, state *os.ProcessState) *failure {
	for line := range strings.Lines(stderr) {
		cause, found := strings.CutPrefix(line, "fatal error: ")
		if !found {
			cause, found = strings.CutPrefix(line, "panic: ")
		}
		if found {
			return failureOf(firstLine(cause))
		}
	}
	if state != nil && !state.Exited() {
		return &failure{Reason: killed, Detail: state.String()}
	}
	return &failure{Reason: bug, Detail: "the child process ended with " + state.String()}
}

// shortages are what Go and goja say when they cannot allocate, or when a size is beyond any memory.
var shortages = []string{
	"out of memory", "cannot allocate memory", "makeslice: ", "growslice: ", "allocation size out of range",
	"Builder.Grow: negative count", "Buffer: too large", "Repeat output length overflow",
}

// failureOf explains the first line of a panic or a fatal error.
func failureOf(cause string) *failure {
	switch {
	case strings.Contains(cause, "stack overflow"):
		return &failure{Reason: outOfStack}
	case slices.ContainsFunc(shortages, func(words string) bool { return strings.Contains(cause, words) }):
		return &failure{Reason: outOfMemory}
	}
	return &failure{Reason: bug, Detail: cause}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// exitFault is the command's code for "no full answer".
const exitFault = 3

// faultMessage says that evloop itself has failed.
func faultMessage(detail string) string {
	return fmt.Sprintf("Internal error of evloop, not of the snippet: %s. Please report it; %s=1 shows where it happened.",
		detail, debugVariable)
}

// ExitOnPanic is deferred by each goroutine of the parent that handles input. It ends the process with one
// line in place of a Go stack dump. The children then exit, as their stdin closes.
func ExitOnPanic() {
	value := recover()
	if value == nil {
		return
	}
	if os.Getenv(debugVariable) != "" {
		debug.PrintStack()
	}
	escaped := fmt.Sprintf("%+q", firstLine(fmt.Sprint(value))) // It may hold a snippet's text.
	fmt.Fprintln(os.Stderr, "evloop:", faultMessage(strings.Trim(escaped, `"`)))
	os.Exit(exitFault)
}
